import { expect, it } from "vitest";
import { ageOn, firstDay, formatDate, isIsoDate, lastDay } from "./dates";

it("keeps the recorder's own day", () => expect(firstDay("2026-03-04T23:30:00-08:00")).toBe("2026-03-04"));

it("spans a partial date", () => {
  expect(["2024", "2024-02"].map((date) => [firstDay(date), lastDay(date)])).toEqual([
    ["2024-01-01", "2024-12-31"],
    ["2024-02-01", "2024-02-29"],
  ]);
});

it("turns 18 on the birthday", () => {
  expect([ageOn("2008-06-15", "2026-06-14"), ageOn("2008-06-15", "2026-06-15")]).toEqual([17, 18]);
});

it("refuses a day that does not exist", () => {
  expect(["2026-02-28", "2026-02-30", "28/02/2026"].map(isIsoDate)).toEqual([true, false, false]);
});

it("shows no more of a date than was recorded", () => {
  expect(["2026-03-04", "2026-03", "2026", null].map(formatDate)).toEqual([
    "Mar 4, 2026",
    "Mar 2026",
    "2026",
    "undated",
  ]);
});
