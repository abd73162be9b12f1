import type { Ehr } from "../../../../lib/fhir/smart/ehr";
import type { AuthServer } from "../../../../lib/fhir/smart/launcher";
import type { Failure } from "../../../../lib/fhir/smart/problem";

export function DiscoveryCard({ ehr, server }: { ehr: Ehr; server: AuthServer | Failure }) {
  const facts = {
    "FHIR base": ehr.issuer,
    Client: `${ehr.clientId} (${ehr.authentication.method})`,
    ...(server.kind === "found" && {
      Authorize: server.authorizeUrl,
      Token: server.tokenUrl,
      Revocation: server.revocationUrl ?? "Not offered",
      Identity: server.identity?.issuer ?? "Not asked for",
      PKCE: server.pkceMethods.join(", "),
      Capabilities: server.capabilities.join(", ") || "None listed",
    }),
  };
  return (
    <section aria-labelledby="discovery" className="card space-y-1.5">
      <h2 id="discovery" className="card-title">
        Discovery
      </h2>
      {server.kind === "failed" && (
        <p className="text-caution font-medium">
          The EHR’s SMART configuration could not be read just now ({server.problem}).
        </p>
      )}
      <dl className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-1">
        {Object.entries(facts).map(([term, value]) => (
          <div key={term} className="contents">
            <dt className="text-muted">{term}</dt>
            <dd className="min-w-0 wrap-anywhere">{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
