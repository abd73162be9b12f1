import type { Assessment } from "../../lib/engine/assess";
import { LIMITS } from "../../lib/engine/report/wording";
import type { RuleResult } from "../../lib/engine/safety/rule";

const OUTCOMES = { "could-not-check": "Could not check", fired: "Fired", "not-fired": "Not fired" } as const;
const ORDER = Object.keys(OUTCOMES);

/** All of the rules in one line, which opens to each rule's outcome. */
export function RuleSummary({ assessment: { safety } }: { assessment: Assessment }) {
  const unchecked = safety.filter(({ kind }) => kind === "could-not-check");
  return (
    <details className="card py-2">
      <summary className="truncate py-0.5">
        <b className="font-semibold">
          {unchecked.length === 0
            ? `All ${safety.length} safety rules were checked`
            : `${unchecked.length} of ${safety.length} safety rules could not be checked`}
        </b>{" "}
        <span className="text-muted max-md:hidden print:hidden">
          {unchecked.map(({ title }) => title).join(" · ")}
        </span>
      </summary>
      <ul className="mt-1 gap-x-8 text-xs lg:columns-2 print:columns-2">
        {safety
          .toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))
          .map((result) => (
            <li
              key={result.rule}
              className="border-line grid break-inside-avoid grid-cols-[2rem_1fr_1.3fr] gap-x-2 border-t py-1"
            >
              <span className="text-muted">{result.rule}</span>
              <span className="font-medium">{result.title}</span>
              <span className={`min-w-0 ${result.kind === "not-fired" ? "text-muted" : ""}`}>
                {outcome(result)}
              </span>
            </li>
          ))}
      </ul>
      <p className="text-muted mt-2 text-xs">{LIMITS}</p>
    </details>
  );
}

function outcome(result: RuleResult): string {
  const missing = result.kind === "not-fired" ? [] : result.missing;
  return OUTCOMES[result.kind] + (missing.length > 0 ? `. Not known: ${missing.join("; ")}` : "");
}
