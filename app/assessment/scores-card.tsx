import type { Assessment, DatedScore } from "../../lib/engine/assess";
import { formatDate, latestOfEach } from "../../lib/engine/dates";
import { describeUnrecognised, describeUnscored, scoreRemarks } from "../../lib/engine/report/wording";
import { Trend } from "./trend";

const OTHERS_SHOWN = 3;
const EARLIER_SHOWN = 50;

export function ScoresCard({ assessment }: { assessment: Assessment }) {
  const { scores, unscored, unrecognised, gaps } = assessment;
  const latest = latestOfEach(scores, ({ instrument }) => instrument);
  const earlier = scores.filter((score) => !latest.includes(score));
  const others = unscored.map(describeUnscored);
  const unknown = latestOfEach(unrecognised, ({ name }) => name);
  const failed = gaps.some(({ section }) => section === "questionnaires");
  const folded = earlier.length + Math.max(0, others.length - OTHERS_SHOWN);

  return (
    <section aria-labelledby="scores" className="card space-y-2">
      <h2 id="scores" className="card-title">
        Scores
      </h2>
      {failed && (
        <p className="text-caution font-medium">Questionnaires could not all be read. There may be more.</p>
      )}
      {scores.length === 0 && !failed && <p className="text-muted">No scored questionnaire in the chart.</p>}
      <ScoreTable scores={latest.toSorted((a, b) => b.max - a.max)} caption="Latest scores" />
      <Lines lines={others.slice(0, OTHERS_SHOWN)} />
      <Trend assessment={assessment} />
      {folded > 0 && (
        <details>
          <summary className="text-brand py-0.5 text-xs font-medium">
            Earlier questionnaires ({folded})
          </summary>
          <ScoreTable scores={earlier.slice(0, EARLIER_SHOWN)} caption="Earlier scores" />
          <Lines lines={others.slice(OTHERS_SHOWN)} />
          {earlier.length > EARLIER_SHOWN && (
            <Lines lines={[`${earlier.length - EARLIER_SHOWN} older scores are in the chart.`]} />
          )}
        </details>
      )}
      {unknown.length > 0 && (
        <details>
          <summary className="text-muted truncate py-0.5 text-xs">
            Not recognized ({unknown.length}): {unknown.map(({ name }) => name).join(", ")}
          </summary>
          <Lines lines={unknown.map(describeUnrecognised)} />
        </details>
      )}
    </section>
  );
}

function Lines({ lines }: { lines: readonly string[] }) {
  return lines.length === 0 ? null : (
    <ul className="text-muted text-xs">
      {lines.map((line, index) => (
        <li key={index}>{line}</li>
      ))}
    </ul>
  );
}

function ScoreTable({ scores, caption }: { scores: readonly DatedScore[]; caption: string }) {
  return scores.length === 0 ? null : (
    <table className="w-full">
      <caption className="sr-only">{caption}: instrument, total, meaning and date</caption>
      <tbody className="divide-line divide-y align-baseline">
        {scores.map((score, index) => (
          <tr key={index}>
            <th scope="row" className="py-1 pr-2 text-left font-medium whitespace-nowrap">
              {score.name}
            </th>
            <td className="pr-2.5 text-right whitespace-nowrap tabular-nums">
              <b className="text-lg leading-none font-semibold">{score.total}</b>
              <span className="text-muted text-xs">/{score.max}</span>
            </td>
            <td className="w-full py-1">
              <span className={score.positive ? "font-semibold" : ""}>{score.band}</span>
              {scoreRemarks(score).map((remark) => (
                <span key={remark}>
                  {" "}
                  <span className="tag">{remark}</span>
                </span>
              ))}
              {score.conflicts.map((conflict) => (
                <p key={conflict} className="text-caution text-xs">
                  {conflict}
                </p>
              ))}
            </td>
            <td className="text-muted pl-2 text-right text-xs whitespace-nowrap">{formatDate(score.date)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
