import type { Assessment } from "../../lib/engine/assess";
import { CLASS_NAMES, DRUG_CLASSES } from "../../lib/engine/drugs/classes";
import type { Model } from "../../lib/engine/network/model";
import { findings, findingsFor } from "../../lib/engine/report/findings";
import { percent, rankingBasis, rankingCaveat, treatedShare, verbFor } from "../../lib/engine/report/wording";
import { Methods } from "./methods";
import { Cautions, OptionRow } from "./option-row";

type Ranked = Assessment & { kind: "ranked" };

export function RankingCard({ assessment, model }: { assessment: Ranked; model: Model }) {
  const cautions = findings(assessment, "caution").length;
  return (
    <section aria-labelledby="ranking" className="card space-y-2 md:max-lg:col-span-2 print:col-span-2">
      <h2 id="ranking" className="card-title">
        Ranked drug classes
      </h2>
      {assessment.treatment ? (
        <>
          <p className="text-muted">
            Treatment changes the answers: a patient who is well on a drug resembles people who take nothing.
            Judge by the response above.
          </p>
          <details className="open:space-y-2">
            <summary className="text-brand py-0.5 font-medium print:hidden">
              Show the ranking
              {cautions > 0 && `, with ${cautions} ${cautions === 1 ? "caution" : "cautions"} by class`}
            </summary>
            <Options assessment={assessment} />
          </details>
        </>
      ) : (
        <Options assessment={assessment} />
      )}
      <Methods assessment={assessment} model={model} />
    </section>
  );
}

function Options({ assessment }: { assessment: Ranked }) {
  const { ranking, model, oldAnswers } = assessment;
  const treated = treatedShare(ranking);
  const noneLeads = ranking.options[0]?.option === "none";

  const group = (title: string, none: boolean) => (
    <div>
      <h3 className="text-muted border-line border-b pb-0.5 text-xs">{title}</h3>
      <ol className="divide-line divide-y">
        {ranking.options
          .filter(({ option }) => (option === "none") === none)
          .map((row) => (
            <OptionRow key={row.option} row={row} assessment={assessment} />
          ))}
      </ol>
    </div>
  );

  return (
    <>
      <div>
        <p className="text-base leading-snug">
          <b className="font-semibold">{percent(treated.share)} of similar people</b>{" "}
          {verbFor(model.population)} one of these classes, against {percent(treated.baseRate)} overall.
        </p>
        <p className="text-muted text-xs">
          {rankingCaveat(assessment)} {rankingBasis(assessment)}.{" "}
          {ranking.basis === "total" && <span className="tag">total only</span>}{" "}
          {oldAnswers && <span className="tag">old answers</span>}
        </p>
      </div>
      {noneLeads && group("Of all similar people", true)}
      {group("Of those treated (some took more than one)", false)}
      {!noneLeads && group("Of all similar people. Unmet need is common: this is not advice", true)}
      <p className="text-muted text-xs">
        Solid line: 95% interval. Dotted mark: base rate in the whole population.
      </p>
    </>
  );
}

/** The rules ignore the model, so their cautions stay when it declines. */
export function NotRankedCard({ assessment }: { assessment: Exclude<Assessment, Ranked> }) {
  const withCautions = DRUG_CLASSES.filter(
    (drugClass) => findingsFor(assessment, "caution", drugClass).length > 0,
  );
  return (
    <section aria-labelledby="ranking" className="card space-y-2">
      <h2 id="ranking" className="card-title">
        No ranking
      </h2>
      <p className="text-base leading-snug">{assessment.reason}</p>
      {withCautions.length > 0 && (
        <>
          <h3 className="text-muted border-line border-b pt-1 pb-0.5 text-xs">Cautions before prescribing</h3>
          <ul className="space-y-2">
            {withCautions.map((drugClass) => (
              <li key={drugClass}>
                <h4 className="font-semibold">{CLASS_NAMES[drugClass]}</h4>
                <Cautions option={drugClass} assessment={assessment} />
              </li>
            ))}
          </ul>
        </>
      )}
    </section>
  );
}
