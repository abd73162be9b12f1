import { services } from "../services";

export function SignInLinks() {
  return (
    <ul className="space-y-2">
      {services().ehrs.map(({ name, issuer }) => (
        <li key={issuer}>
          <a
            className="button px-4 py-2 text-base whitespace-normal"
            href={`/launch?iss=${encodeURIComponent(issuer)}`}
          >
            Sign in to {name}
          </a>
        </li>
      ))}
    </ul>
  );
}
