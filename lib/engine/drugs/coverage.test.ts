import { existsSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { identifyDrug } from "./dictionary";

const TABLES = new URL("../../../../shared/data/nhanes/csv/", import.meta.url);

function drugNames(cycle) {
  const csv = gunzipSync(readFileSync(new URL(`RXQ_RX_${cycle}.csv.gz`, TABLES))).toString("latin1");
  return Papa.parse(csv, { header: true, skipEmptyLines: true }).data.map((row) => row.RXDDRUG);
}

test("names nearly every drug in NHANES 2005-2016", { timeout: 30_000 }, ({ skip }) => {
  skip(!existsSync(TABLES), "the NHANES tables are not in ../shared");
  const named = [..."DEFGHI"].flatMap(drugNames).filter((name) => !/^(NA|\d*)$|UNSPECIFIED/.test(name));
  const identified = named.filter((text) => identifyDrug({ text }).identified);
  expect(named).toHaveLength(81_045);
  expect(identified.length / named.length).toBeGreaterThan(0.998);
});
