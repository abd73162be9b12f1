import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchFile } from "./testing/scratch";
import { writeTable } from "./write-table";

test("keeps formulas as text, numbers as numbers and missing values blank", async () => {
  const path = scratchFile("");
  await writeTable(
    path,
    ["id", "x"],
    [
      ["=1+1\n2", -0.5],
      ['a,"b"', NaN],
      ["@c", null],
    ],
  );
  expect(readFileSync(path, "utf8")).toBe(`id,x\n"'=1+1\n2",-0.5\n"a,""b""",\n"'@c",\n`);
});

test("a failure leaves the old file whole", async () => {
  const path = scratchFile("old");
  function* rows() {
    yield [1];
    throw new Error("stopped");
  }
  await expect(writeTable(path, ["id"], rows())).rejects.toThrow("stopped");
  expect(readFileSync(path, "utf8")).toBe("old");
  await expect(writeTable(`${path}-absent/out.csv`, ["id"], [])).rejects.toThrow("Can't write");
});
