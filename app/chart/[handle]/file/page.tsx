import { redirect } from "next/navigation";
import { coversRisk, startingDecision } from "../../../../lib/engine/decision/decision";
import { problemsIn } from "../../../../lib/engine/decision/form";
import { randomToken } from "../../../../lib/fhir/smart/browser";
import { digestOf } from "../../../../lib/fhir/write/drafts";
import { inDoubt, type Filings } from "../../../../lib/fhir/write/filing";
import { Alerts } from "../../../assessment/alerts";
import { whenReady } from "../../../assessment/when-ready";
import { services } from "../../../services";
import { DecisionFields, RiskFields, TrialFields } from "./fields";
import { Frame, Notice } from "./frame";
import { LocalTime } from "./local-time";
import { CannotFile, Displaced } from "./notices";
import { filingPath, filingsForPage } from "./requests";
import { SavingForm } from "./saving-form";
import { FilingStatus } from "./status";
import { PRIMARY } from "./styles";

export default async function FormPage({ params }: { params: Promise<{ handle: string }> }) {
  const { handle } = await params;
  const filings = await filingsForPage(handle);
  const latest = (await filings.list()).at(-1);
  // An empty form here would invite the same note a second time.
  if (latest && inDoubt(latest)) redirect(filingPath(handle, latest.number));
  return whenReady(form(filings, handle), `Reading the chart from ${filings.session.ehr.name}…`);
}

async function form(filings: Filings, handle: string) {
  const { session } = filings;
  const assessment = await services().assessPatient(session, "note");
  // After the chart, so as to include the save that a reload has just set off.
  const all = await filings.list();
  const draft = all.findLast(({ state }) => state.kind === "draft");
  const number = draft?.number ?? all.length + 1;
  const decision = draft?.decision ?? startingDecision(assessment);
  const problems = draft ? problemsIn(decision) : [];

  return (
    <Frame assessment={assessment} handle={handle} title="File a note">
      {problems.length > 0 && (
        <Notice title="Fix this before the review">
          {problems.map(({ field, message }) => (
            <a key={field} id={`${field}-problem`} href={`#${field}`} className="block py-0.5 underline">
              {message}
            </a>
          ))}
        </Notice>
      )}
      <Alerts assessment={assessment} path={filingPath(handle)} />
      <CannotFile session={session} assessment={assessment} />
      <FilingStatus session={session} handle={handle} except={number} />
      <p className="text-muted px-1">
        Everything here is optional, and is filed with the assessment.{" "}
        <b className="text-ink font-semibold">Symptom Atlas never places an order:</b> prescribe and refer in
        the EHR.
      </p>
      {draft && (
        <details className="px-1">
          <summary className="py-1">
            This is your unfiled text, saved <LocalTime at={draft.savedAt} />.{" "}
            <span className="text-brand underline">Start over</span>
          </summary>
          <form method="post" action={`${filingPath(handle, number)}/act`}>
            <button name="intent" value="discard" className="button">
              Discard this text
            </button>
          </form>
        </details>
      )}
      {draft && <Displaced filing={draft} />}
      <SavingForm
        action={`${filingPath(handle)}/save`}
        submit={<button className={PRIMARY}>Review note</button>}
      >
        <input type="hidden" name="number" value={number} />
        <input type="hidden" name="editor" value={randomToken()} />
        <input type="hidden" name="basis" value={digestOf(decision)} />
        {coversRisk(assessment, decision) && <RiskFields decision={decision} problems={problems} />}
        <DecisionFields decision={decision} problems={problems} />
        <TrialFields decision={decision} problems={problems} />
      </SavingForm>
    </Frame>
  );
}
