import type { Session } from "../../../../lib/fhir/smart/launcher";
import { inDoubt, type Filing } from "../../../../lib/fhir/write/filing";
import { services } from "../../../services";
import { LocalTime } from "./local-time";
import { filingPath, filingsFor } from "./requests";

const LINE = "flex flex-wrap items-baseline gap-x-3 rounded-lg border px-4 py-1 print:hidden";
const CAUTION = "border-caution-line bg-caution-soft text-caution";

/** This user's latest filed note on this patient, and any that is unfiled or in doubt. */
export async function FilingStatus(props: { session: Session; handle: string; except?: number }) {
  // A record that won't open, as after a change of secret, must not take the alerts off the screen.
  const stored = await filingsFor(props.session)
    .list()
    .catch(() => null);
  if (stored === null) {
    services().log.warn({}, "stored notes could not be read: check the database and previousSecrets");
    return (
      <p className={`${LINE} ${CAUTION}`}>
        Notes saved in this app could not be read. Look for filed ones in the chart, and tell your IT team.
      </p>
    );
  }
  const filings = stored.filter(({ number }) => number !== props.except);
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
    <p className={`${LINE} ${isFiled ? "border-line bg-brand-soft" : CAUTION}`}>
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
