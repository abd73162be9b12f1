import type { Assessment } from "../../lib/engine/assess";
import { mayBeTaking, type Medication } from "../../lib/engine/assessment/medications";
import { formatDate } from "../../lib/engine/dates";
import { medicationRemarks } from "../../lib/engine/report/wording";

const OTHERS_SHOWN = 3;

export function MedicationsCard({ assessment: { medications, gaps } }: { assessment: Assessment }) {
  const taken = medications.filter(mayBeTaking);
  const others = taken.filter(({ psychotropic, identified }) => identified && !psychotropic);
  const folded = others.length > OTHERS_SHOWN ? others : [];
  const failed = gaps.some(({ section }) => section === "medications");
  return (
    <section aria-labelledby="medications" className="card space-y-1.5">
      <h2 id="medications" className="card-title">
        Medications
      </h2>
      {failed && (
        <p className="text-caution font-medium">The list could not be read in full. Check it in the chart.</p>
      )}
      {taken.length === 0 && !failed && <p className="text-muted">None active in the chart.</p>}
      <MedicationList medications={taken.filter((medication) => !folded.includes(medication))} />
      {folded.length > 0 && (
        <details>
          <summary className="text-brand py-0.5 text-xs font-medium">
            Other medications ({folded.length})
          </summary>
          <MedicationList medications={folded} />
        </details>
      )}
      {taken.length > 0 && <p className="text-muted text-xs">An order is not proof of use.</p>}
    </section>
  );
}

function MedicationList({ medications }: { medications: readonly Medication[] }) {
  return medications.length === 0 ? null : (
    <ul className="space-y-1">
      {medications.map((medication, index) => (
        <li key={index} className="flex items-baseline justify-between gap-2">
          <span className="min-w-0">
            <span className={medication.psychotropic ? "font-medium" : ""}>{medication.name}</span>
            {medicationRemarks(medication).map((remark) => (
              <span key={remark}>
                {" "}
                <span className="tag whitespace-normal">{remark}</span>
              </span>
            ))}
          </span>
          <span className="text-muted text-xs whitespace-nowrap">
            {formatDate(medication.records[0]?.start ?? null)}
          </span>
        </li>
      ))}
    </ul>
  );
}
