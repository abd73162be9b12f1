import type { Session } from "../../../../lib/fhir/smart/launcher";
import { inDoubt, type Filing } from "../../../../lib/fhir/write/filing";
import { LocalTime } from "./local-time";
import { filingPath, filingsFor } from "./requests";

const LINE = "flex flex-wrap items-baseline gap-x-3 rounded-lg border px-4 py-1 print:hidden";

/** This user's latest filed note on this patient, and any that is unfiled or in doubt. */
export async function FilingStatus(props: { session: Session; handle: string; except?: number }) {
  const filings = (await filingsFor(props.session).list()).filter(({ number }) => number !== props.except);
  const lastFiled = filings.findLast(({ state }) => state.kind === "filed");
  return filings
    .filter((filing) => filing === lastFiled || filing.state.kind === "draft" || inDoubt(filing))
    .map((filing) => <Line key={filing.number} filing={filing} handle={props.handle} />);
}

function Line({ filing, handle }: { filing: Filing; handle: string }) {
  const { state, number, savedAt } = filing;
  const isFiled = state.kind === "filed";
  const [what, rest, link, path] = isFiled
    ? ["Note filed", "", "View the note", filingPath(handle, number)]
    : inDoubt(filing)
      ? ["The note sent", " may not be in the chart", "Check it", filingPath(handle, number)]
      : ["You have an unfiled note, saved", "", "Continue it", filingPath(handle)];
  return (
    <p
      className={`${LINE} ${isFiled ? "border-line bg-brand-soft" : "border-caution-line bg-caution-soft text-caution"}`}
    >
      <span className="font-semibold">
        {what} <LocalTime at={state.kind === "draft" ? savedAt : (state.sent?.attemptAt ?? savedAt)} />
        {rest}.
      </span>
      <a href={path} className="py-1 underline">
        {link}
      </a>
    </p>
  );
}
