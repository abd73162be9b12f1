import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { xptFile } from "../testing/xpt-file";
import { downloadSource } from "./download";

const FILE = xptFile([1, 2, 3].map((SEQN) => ({ SEQN, RXDDRUG: "LITHIUM" })));

async function download(answer) {
  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return downloadSource(`http://127.0.0.1:${server.address().port}/copy/`, () => {}).read("RXQ_RX", "J");
}

test("asks for CDC's path below the mirror", async () => {
  let path;
  const table = await download((request, response) => {
    path = request.url;
    response.end(FILE);
  });
  expect(path).toBe("/copy/Nchs/Data/Nhanes/Public/2017/DataFiles/RXQ_RX_J.xpt");
  expect(table.rows[2]).toEqual([3, "LITHIUM"]);
});

test("a 404 is an absent table", async () => {
  expect(await download((_, response) => response.writeHead(404).end("gone"))).toBeNull();
});

test.each([
  ["HTTP 503", (response) => response.writeHead(503).end()],
  ["a web page", (response) => response.end("\n<!DOCTYPE html><title>Page not found</title>")],
  ["cut short or damaged", (response) => response.end(FILE.subarray(0, -80))],
  ["could not be reached", (response) => response.destroy()],
  [
    "was cut short",
    (response) =>
      response
        .writeHead(200, { "content-length": FILE.length })
        .write(FILE.subarray(0, 800), () => response.destroy()),
  ],
])("says: %s", async (message, answer) => {
  await expect(download((_, response) => answer(response))).rejects.toThrow(message);
});
