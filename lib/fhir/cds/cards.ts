import { randomUUID } from "node:crypto";
import type { Assessment } from "../../engine/assess";
import type { Gap } from "../../engine/chart";
import type { OrderAlert } from "../../engine/order";
import { findings, selfHarmUnknown, type RuleFinding } from "../../engine/report/findings";
import { SECTION_TITLES } from "../../engine/report/wording";
import type { RuleId } from "../../engine/safety/rule";

/** A card before it is dressed for the wire. All of its text is plain. */
export interface Notice {
  readonly rule: RuleId;
  readonly indicator: "warning" | "critical";
  readonly summary: string;
  readonly paragraphs: readonly string[];
}

const MAX_SUMMARY = 139;

/** The conflicts that can kill, or that a label forbids. */
const CRITICAL: readonly RuleId[] = ["S4", "S11", "S12", "S15"];

/** The psychosis alert limits what the app's own screen can say. In the chart it conflicts with nothing. */
const NO_CONFLICT: RuleId = "S19";

function notice({ rule, message, evidence, suicideRisk }: RuleFinding, subject: string): Notice {
  return {
    rule,
    indicator: suicideRisk || CRITICAL.includes(rule) ? "critical" : "warning",
    summary: suicideRisk ? message : `${subject}: ${message}`,
    paragraphs: [`${evidence}.`],
  };
}

function mostUrgentFirst(notices: readonly Notice[]): Notice[] {
  return notices.toSorted((a, b) => Number(b.indicator === "critical") - Number(a.indicator === "critical"));
}

export function patientNotices(assessment: Assessment): Notice[] {
  const alerts = findings(assessment, "alert").filter(({ rule }) => rule !== NO_CONFLICT);
  return mostUrgentFirst(alerts.map((alert) => notice(alert, alert.title)));
}

export function orderNotices(alerts: readonly OrderAlert[]): Notice[] {
  const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
  return mostUrgentFirst(alerts.map((alert) => notice(alert, capitalized(alert.ordered.join(" and ")))));
}

/**
 * Epic attaches its notices of withheld records to whole classes of search. They are then true of every
 * patient, and no retry, prefetch or token removes them.
 */
export function isFailure({ kind }: Gap): boolean {
  return kind !== "withheld";
}

/** Most EHRs show nothing for an error, so a self-harm answer that may lie unread needs a card. */
export function selfHarmUnread(assessment: Assessment): Notice[] {
  const failed = assessment.gaps.some((gap) => gap.section === "questionnaires" && isFailure(gap));
  if (!failed || !selfHarmUnknown(assessment)) return [];
  const summary =
    "Suicide risk not checked: the questionnaires could not all be read. Look for PHQ-9 item 9.";
  return [{ rule: "S1", indicator: "warning", summary, paragraphs: [] }];
}

export function unreadSections(gaps: readonly Gap[]): string {
  return [...new Set(gaps.map(({ section }) => SECTION_TITLES[section].toLowerCase()))].join(", ");
}

export function toCard({ indicator, summary, paragraphs }: Notice, publicUrl: string) {
  const line = oneLine(summary);
  const fits = line.length <= MAX_SUMMARY;
  return {
    uuid: randomUUID(),
    summary: fits ? line : `${line.slice(0, MAX_SUMMARY - 1).replace(/\s\S{0,20}$|[\ud800-\udbff]$/, "")}…`,
    detail: [...(fits ? [] : [line]), ...paragraphs].map(asMarkdownText).join("\n\n"),
    indicator,
    source: { label: "Symptom Atlas" },
    links: [{ label: "Open Symptom Atlas", url: `${publicUrl}/launch`, type: "smart" }],
  };
}

function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}

/**
 * A chart's text must not become a link, an image or HTML. Ordinary punctuation is left bare where it is harmless,
 * for EHRs that show the Markdown as it is.
 */
function asMarkdownText(text: string): string {
  return oneLine(text).replace(/[\\`*_~[\]<>&|@#$]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=^\d+)[.)]/gi, "\\$&");
}
