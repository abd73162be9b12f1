import { TARGETS } from "../../../../lib/fhir/chart/questionnaires/targets";
import type { ConnectionCheck } from "../../../../lib/fhir/search/check-connection";

type Unmapped = ConnectionCheck["unmapped"];

/** An entry a line, so that a long list is quick to scan and to prune. */
function asJson(unmapped: Unmapped): string {
  const lists = Object.entries(unmapped)
    .filter(([, entries]) => entries.length > 0)
    .map(
      ([key, entries]) =>
        `  "${key}": [\n${entries.map((entry) => `    ${JSON.stringify(entry)}`).join(",\n")}\n  ]`,
    );
  return `{\n${lists.join(",\n")}\n}`;
}

export function UnmappedCard({ unmapped, isPartial }: { unmapped: Unmapped; isPartial: boolean }) {
  const count = unmapped.codes.length + unmapped.linkIds.length;
  return (
    <section aria-labelledby="unmapped" className="card space-y-1.5">
      <h2 id="unmapped" className="card-title">
        Unrecognized codes ({count})
      </h2>
      {isPartial && (
        <p className="text-caution font-medium">Some searches were incomplete, so there may be more.</p>
      )}
      {count === 0 ? (
        <p className="text-muted">
          None in what was read. To find the site’s codes, open a patient with a PHQ-9 in the flowsheet.
        </p>
      ) : (
        <>
          <p>
            Paste this as <code>codeMap</code> in this EHR’s configuration, or add its entries to the map that
            is there. Fill in <code>to</code> for each questionnaire row, and check those that were filled in
            from their names. An entry left blank is ignored.
          </p>
          <textarea
            aria-label="Code map"
            readOnly
            wrap="off"
            rows={Math.min(count + 6, 24)}
            defaultValue={asJson(unmapped)}
            className="border-line bg-page block w-full rounded-md border p-2 font-mono text-xs"
          />
          <p className="text-muted text-xs">
            It holds no answers or dates, but its names show what this patient was asked.
          </p>
          <details>
            <summary className="text-brand py-1 text-xs font-medium">Values for “to”</summary>
            <p className="font-mono text-xs">{[...TARGETS.keys()].join(", ")}</p>
          </details>
        </>
      )}
    </section>
  );
}
