import { grants } from "../../../../lib/fhir/smart/scopes";

const ACTIONS = { r: "read", s: "search", c: "create" } as const;

/** What is missing of a scope, or `null`. An EHR may spell a grant in another way than it was asked. */
function shortfall(scope: string, granted: readonly string[]): string | null {
  if (granted.includes(scope)) return null;
  const type = /\/([A-Z]\w+|\*)\./.exec(scope)?.[1];
  if (type === undefined) return "Not granted";
  const asked = (["r", "s", "c"] as const).filter((action) => grants([scope], type, action));
  const missing = asked.filter((action) => !grants(granted, type, action));
  if (missing.length === asked.length) return "Not granted";
  if (missing.length > 0) return `No ${missing.map((action) => ACTIONS[action]).join(" or ")}`;
  const unfiltered = granted.filter((one) => !one.includes("?"));
  return asked.every((action) => grants(unfiltered, type, action)) ? null : "Only some records";
}

export function ScopesCard({ asked, granted }: { asked: readonly string[]; granted: readonly string[] }) {
  return (
    <section aria-labelledby="scopes" className="card space-y-1.5">
      <h2 id="scopes" className="card-title">
        Scopes
      </h2>
      <ul className="space-y-0.5">
        {asked.map((scope) => {
          const missing = shortfall(scope, granted);
          return (
            <li key={scope} className="flex items-baseline justify-between gap-2">
              <span className="min-w-0 wrap-anywhere">{scope}</span>
              <span className={missing === null ? "text-muted text-xs" : "tag"}>{missing ?? "Granted"}</span>
            </li>
          );
        })}
      </ul>
      <details>
        <summary className="text-brand py-1 text-xs font-medium">The grant as the EHR spelled it</summary>
        <p className="text-muted text-xs wrap-anywhere">{granted.join(" ")}</p>
      </details>
    </section>
  );
}
