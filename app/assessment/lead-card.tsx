import type { Assessment } from "../../lib/engine/assess";
import { findings } from "../../lib/engine/report/findings";
import { describeCourse, describeTrial, leads } from "../../lib/engine/report/wording";

export function LeadCard({ assessment }: { assessment: Assessment }) {
  const { treatment, earlierTrials, date } = assessment;
  const [first, ...rest] = leads(assessment);
  const unread = assessment.gaps.some(({ section }) => section === "medications");
  const hasHistory = treatment !== null || earlierTrials.length > 0;
  return (
    <section
      aria-label="Summary"
      className={`card border-l-brand grid gap-x-8 gap-y-2 border-l-4 ${hasHistory ? "md:grid-cols-2" : ""}`}
    >
      <div>
        <h2 className="text-lg leading-snug font-semibold">{first.headline}</h2>
        <p>{first.detail}</p>
        {rest.map(({ headline, detail }) => (
          <p key={headline} className="mt-1">
            <b className="font-semibold">{headline}.</b> {detail}
          </p>
        ))}
      </div>
      {hasHistory && (
        <ul className="space-y-0.5">
          {treatment?.current.map((course) => (
            <li key={course.drug} className="font-medium">
              {describeCourse(course, date)}
            </li>
          ))}
          <li>
            Earlier trials:{" "}
            {earlierTrials.map(describeTrial).join("; ") || (unread ? "not known" : "none found")}
          </li>
          {findings(assessment, "note").map(({ rule, message }) => (
            <li key={rule} className="text-muted text-xs">
              {message}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
