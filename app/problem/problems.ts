import type { LaunchProblem, Outcome } from "../../lib/fhir/smart/launcher";

const AGAIN = "Launch Symptom Atlas again from the patient’s chart.";

export const PROBLEMS: Readonly<Record<LaunchProblem, { status: number; title: string; advice: string }>> = {
  "missing-issuer": { status: 400, title: "This launch names no EHR", advice: AGAIN },
  "unknown-issuer": {
    status: 403,
    title: "This EHR is not connected",
    advice: "Ask your IT team to add its FHIR address to the configuration of Symptom Atlas.",
  },
  "ehr-unreachable": { status: 502, title: "The EHR did not answer", advice: `Wait a moment. ${AGAIN}` },
  "ehr-unsupported": {
    status: 502,
    title: "The EHR’s sign-in is not supported",
    advice:
      "Tell your IT team: it must publish SMART endpoints, PKCE with S256, and the keys for its id_tokens.",
  },
  "access-denied": {
    status: 403,
    title: "The EHR denied access",
    advice: `If you should have access, ask your IT team. ${AGAIN}`,
  },
  "ehr-refused": {
    status: 502,
    title: "The EHR refused the launch",
    advice: `${AGAIN} If it is refused again, ask your IT team to check the client id, credentials and scopes.`,
  },
  "launch-expired": { status: 400, title: "This launch has expired or was already used", advice: AGAIN },
  "cookie-blocked": {
    status: 400,
    title: "The browser did not keep the session cookie",
    advice:
      "Ask your IT team to allow cookies for Symptom Atlas, or to have the EHR open it in its own window.",
  },
  "no-patient": { status: 400, title: "No patient was chosen", advice: `Open a chart first. ${AGAIN}` },
  "bad-token": {
    status: 502,
    title: "The EHR’s sign-in could not be verified",
    advice: `${AGAIN} If it fails again, tell your IT team.`,
  },
};

/** A failure keeps its status for monitors, then moves the browser to a page whose address holds no code or state. */
export function respond(outcome: Outcome): Response {
  if (outcome.kind === "redirect") return outcome.response;
  const { status, title, advice } = PROBLEMS[outcome.problem];
  return new Response(`${title}. ${advice}\n`, {
    status,
    headers: { refresh: `0; url=/problem/${outcome.problem}` },
  });
}
