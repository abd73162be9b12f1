import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { readRows } from "./read-rows";
import { scratchFile } from "./testing/scratch";

async function rowsOf(content) {
  const rows = [];
  await readRows(scratchFile(content), ["id"], () => (cells) => rows.push(cells.map((cell) => cell.trim())));
  return rows;
}

test("any text survives any separator and line ending", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'aé😀,;|\t"\n ') }).map((value) => value.trim());
  const format = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t", "|"),
    newline: fc.constantFrom("\n", "\r\n"),
    quotes: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.nat().map(String), text, text)), format, async (rows, config) => {
      expect(await rowsOf(Papa.unparse([["id", "a", "b"], ...rows], config))).toEqual(rows);
    }),
    { seed: 1 },
  );
});

test("quotes, CRLF and accents survive the edges of chunks", async () => {
  const rows = Array.from({ length: 80_000 }, (_, at) => [String(at), 'é"\n€']);
  const found = await rowsOf(Papa.unparse([["id", "a"], ...rows], { quotes: true }));
  expect(found.join()).toBe(rows.join());
});

test.each([
  ["", "is empty"],
  ["1,2\n3,4", "has no header"],
  [Buffer.from("id,a\n1,2", "utf16le"), "not UTF-8"],
  ["id,PHQ mood,phq.mood\n1,2,3", 'columns 2 and 3 are both named "phq.mood"'],
  ["Title\nid,a\n1,2\n\n3\n", "row 5: 1 cells where the header has 2"],
  ["id,a\n1,2\n3,4,\n", "row 3: 3 cells"],
  ['id,a\n1,2\n3,"x\n5,6\n', "row 3: a quote opens"],
  [`id,a\n1,"${"x\n".repeat(2_000_000)}`, "row 2: a quote opens"],
  [["id", ...Array(2000).keys()].join(), "The limit is 2000"],
])("refuses bad table %#", async (content, message) => {
  await expect(rowsOf(content)).rejects.toThrow(message);
});
