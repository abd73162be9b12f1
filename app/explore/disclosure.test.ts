import fc from "fast-check";
import { expect, test } from "vitest";
import { disclosureFor } from "./disclosure";

const confidential = disclosureFor({ population: { public: false } });

test("a public model hides nothing", () => {
  const { table, share } = disclosureFor({ population: { public: true } });
  expect([table([[0, 3]]), share(1, 4)]).toEqual([[[0, 3]], 0.25]);
});

test("a share is hidden when those in it, or those out of it, are few", () => {
  expect([10, 11, 89, 90, 100].map((cases) => confidential.share(cases, 100))).toEqual([
    null,
    0.11,
    0.89,
    null,
    1,
  ]);
});

test("a table hides its small counts, and no row or column total gives one away", () => {
  const row = fc.array(fc.nat(80), { minLength: 4, maxLength: 4 });
  const property = fc.property(fc.array(row, { minLength: 2, maxLength: 6 }), (people) => {
    const shown = confidential.table(people);
    shown.forEach((cells, r) =>
      cells.forEach((cell, c) => expect(people[r][c] < 11 ? [null] : [null, people[r][c]]).toContain(cell)),
    );
    for (const line of [...shown, ...shown[0].map((_, c) => shown.map((cells) => cells[c]))])
      expect(line.filter((cell) => cell === null)).not.toHaveLength(1);
  });
  fc.assert(property, { seed: 1 });
  expect(confidential.table([[5, 40, 20]])).toEqual([[null, 40, null]]);
});

test("one share is never hidden alone", () => {
  expect(
    confidential.shares([
      [26, 34],
      [13, 37],
      [50, 100],
    ]),
  ).toEqual([null, null, 0.5]);
});

test("a diagram keeps its large counts, rounded when any is hidden", () => {
  expect(
    confidential.flows([
      [126, 4],
      [11, 30],
    ]),
  ).toEqual([
    [130, null],
    [20, 30],
  ]);
  expect(confidential.flows([[126, 11]])).toEqual([[126, 11]]);
});
