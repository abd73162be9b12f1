"use client";

import { useSyncExternalStore } from "react";

const never = () => () => undefined;

function format(instant: Date, options: Intl.DateTimeFormatOptions = {}): string {
  return instant.toLocaleTimeString("en-US", {
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
    ...options,
  });
}

function day(instant: Date, timeZone?: string): string {
  return instant.toLocaleDateString("en-US", { dateStyle: "medium", timeZone });
}

/** "at 14:02", by the workstation's clock, with the day unless it is today. The server knows only UTC. */
export function LocalTime({ at }: { at: string }) {
  const instant = new Date(at);
  const text = useSyncExternalStore(
    never,
    () => `at ${format(instant)}${day(instant) === day(new Date()) ? "" : ` on ${day(instant)}`}`,
    () => `at ${format(instant, { timeZone: "UTC" })} UTC on ${day(instant, "UTC")}`,
  );
  return <time dateTime={at}>{text}</time>;
}
