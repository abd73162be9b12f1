import type { Item } from "../engine/network/cohort";
import { asksOfSelfHarm, isGenericId, ownItems } from "../engine/network/item-source";

const IDS_SHOWN = 8;

/** What an analyst should know now about how a chart's answers will be read. */
export function chartNotes(items: readonly Item[]): string[] {
  const own = ownItems(items);
  const unclaimed = own.filter(
    ({ id, loinc, source }) => isGenericId(id) && !loinc && !source?.questionnaire,
  );
  const alarming = own.filter(asksOfSelfHarm);
  const notes: string[] = [];
  if (unclaimed.length > 0) {
    notes.push(
      `Any form could have these ids: ${listed(unclaimed)}. To read their answers from a chart, give each its ` +
        '"questionnaire", "loinc" or exact "text" in the schema.',
    );
  }
  if (alarming.length > 0) notes.push(`In a chart, these raise the self-harm alert: ${listed(alarming)}.`);
  return notes;
}

function listed(items: readonly Item[]): string {
  const ids = items.slice(0, IDS_SHOWN).map(({ id }) => id);
  return ids.join(", ") + (items.length > IDS_SHOWN ? `, and ${items.length - IDS_SHOWN} more` : "");
}
