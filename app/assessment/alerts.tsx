import type { Assessment } from "../../lib/engine/assess";
import { findings, selfHarmUnknown } from "../../lib/engine/report/findings";
import { SECTION_TITLES } from "../../lib/engine/report/wording";

const UNKNOWN = "border-caution-line bg-caution-soft text-caution rounded-lg border px-4 py-2";

/** Everything that concerns the patient now, the self-harm item first. */
export function Alerts({ assessment, path }: { assessment: Assessment; path: string }) {
  const alerts = findings(assessment, "alert");
  const selfHarm = alerts.find(({ rule }) => rule === "S1");
  const others = alerts.filter((alert) => alert !== selfHarm);
  const unknown = selfHarmUnknown(assessment);
  const { gaps } = assessment;
  if (alerts.length === 0 && !unknown && gaps.length === 0) return null;

  return (
    <section aria-label="Alerts" className="space-y-2.5">
      {selfHarm && (
        <div
          role="alert"
          className="bg-danger rounded-lg px-4 py-3 text-white print:border-2 print:border-black print:bg-white print:text-black"
        >
          <h2 className="text-lg leading-snug font-bold">{selfHarm.message}</h2>
          <p>{selfHarm.evidence}. Crisis line: call or text 988.</p>
        </div>
      )}
      {unknown && (
        <div className={UNKNOWN}>
          <h2 className="inline font-bold">{unknown.headline}.</h2> {unknown.detail}
        </div>
      )}
      {others.length > 0 && (
        <ul className="border-danger/40 bg-danger-soft divide-danger/15 divide-y rounded-lg border px-4">
          {others.map(({ rule, message, evidence }) => (
            <li key={rule + message} className="flex flex-wrap gap-x-3 py-1.5">
              <b className="text-danger font-semibold">{message}</b>{" "}
              <span className="min-w-0">{evidence}</span>
            </li>
          ))}
        </ul>
      )}
      {gaps.length > 0 && (
        <div className={`${UNKNOWN} flex items-start justify-between gap-3`}>
          <div className="min-w-0">
            <h2 className="font-bold">Part of the chart could not be read</h2>
            <ul>
              {gaps.map(({ section, detail }) => (
                <li key={section + detail}>
                  {SECTION_TITLES[section]}: {detail}
                </li>
              ))}
            </ul>
          </div>
          <a href={path} className="button print:hidden">
            Try again
          </a>
        </div>
      )}
    </section>
  );
}
