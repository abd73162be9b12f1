import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startDemoEhr, type DemoEhrOptions } from "../demo/ehr";

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** The built app as a hospital runs it: its own process, told of an EHR by a configuration file alone. */
export async function startSite(options: Omit<DemoEhrOptions, "port" | "appUrl">) {
  const port = await freePort();
  const appUrl = `http://localhost:${port}`;
  const ehr = await startDemoEhr({ ...options, port: 0, appUrl });

  const folder = await mkdtemp(join(tmpdir(), "symptom-atlas-"));
  const config = join(folder, "config.json");
  const connection = {
    name: "Test EHR",
    issuer: ehr.fhirUrl,
    clientId: ehr.clientId,
    authentication: { method: "public" },
    frameAncestors: [ehr.url],
  };
  await writeFile(
    config,
    JSON.stringify({ publicUrl: appUrl, port, database: "store.sqlite", ehrs: [connection] }),
  );

  const env = { ...process.env, SYMPTOM_ATLAS_SECRET: randomBytes(32).toString("base64") };
  let output = "";
  async function serve() {
    const child = spawn(process.execPath, ["dist/main.js", "serve", "--config", config], { env });
    await new Promise((resolve, reject) => {
      child.once("exit", () => reject(new Error(`The app stopped:\n${output}`)));
      for (const stream of [child.stdout, child.stderr]) {
        stream.on("data", (chunk: Buffer) => {
          output += chunk.toString();
          if (chunk.includes("is running")) resolve(null);
        });
      }
    });
    return child;
  }
  let app = await serve();
  async function kill() {
    app.kill("SIGKILL");
    await once(app, "exit");
  }

  return {
    appUrl,
    ehr,
    database: join(folder, "store.sqlite"),
    output: () => output,
    async crashAndRestart() {
      await kill();
      app = await serve();
    },
    async close() {
      await Promise.all([kill(), ehr.close()]);
      await rm(folder, { recursive: true });
    },
  };
}
