import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { scratchFolder } from "../testing/scratch";
import { xptFile } from "../testing/xpt-file";
import { folderSource } from "./folder";

const XPT = xptFile([{ SEQN: 7, DPQ010: 0 }]);
const CSV = '"SEQN","DPQ010"\n7,0\n';
const read = async (files) => (await folderSource(scratchFolder(files))).read("DPQ", "G");

test.each([
  ["DPQ_G.XPT", XPT],
  ["dpq_g.xpt.GZ", gzipSync(XPT)],
  ["Dpq_G.csv", CSV],
  ["DPQ_G.CSV.gz", gzipSync(CSV)],
])("reads %s", async (name, content) => {
  expect((await read({ [name]: content })).rows.map((row) => row.map(Number))).toEqual([[7, 0]]);
});

test.each([
  ["DPQ_G.xpt.gz", XPT],
  ["DPQ_G.csv.gz", CSV],
])("refuses half of %s", async (name, content) => {
  await expect(read({ [name]: gzipSync(content).subarray(0, 25) })).rejects.toThrow("cut short");
});
