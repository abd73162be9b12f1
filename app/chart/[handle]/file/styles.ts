export const PRIMARY = "button bg-brand border-brand hover:bg-ink px-4 text-white";

/** Keeps the next step in reach, however long the form or the note. */
export const ACTION_BAR =
  "card sticky bottom-0 flex flex-wrap items-center gap-x-3 gap-y-1 py-2 shadow-md print:hidden";
