import { spawn } from "node:child_process";
import { generateKeyPairSync, randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer, request as forward } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startDemoEhr, type DemoEhr, type DemoEhrOptions } from "../demo/ehr";

type SiteOptions = Omit<DemoEhrOptions, "port" | "appUrl" | "client"> & {
  /** Both sides are set up for it. A signing client gets a key, which the EHR fetches from the app. */
  client?: { method: "public" } | { method: "secret"; secret: string } | { method: "private_key_jwt" };
  /** Added to the EHR's entry in the configuration. */
  connection?: object | ((ehr: DemoEhr) => object);
  /** Added to the top of the configuration. */
  settings?: object;
  /** In place of a SQLite file. */
  postgresUrl?: string;
  /** Several start at once, and share a proxy that sends each request to the next of them. */
  instances?: number;
  /** A model file, in place of the shipped one. */
  model?: string;
};

/** Held together, so that no two are the same. */
async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

function roundRobin(ports: readonly number[], served: { path: string; instance: number }[]) {
  return createServer((request, response) => {
    const { method, url: path = "/", headers } = request;
    const instance = served.length % ports.length;
    served.push({ path, instance });
    const upstream = forward({ host: "127.0.0.1", port: ports[instance], method, path, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
    );
    request.pipe(upstream).on("error", () => response.destroy());
  });
}

export function newClientKey(): string {
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-384" });
  return privateKey.export({ type: "pkcs8", format: "pem" }).toString();
}

/** The built app as a hospital runs it: its own process, told of an EHR by a configuration file alone. */
export async function startSite(options: SiteOptions) {
  const {
    client = { method: "public" },
    connection,
    settings,
    postgresUrl,
    instances = 1,
    model,
    ...rest
  } = options;
  const [port = 0, ...behindProxy] = await freePorts(instances > 1 ? instances + 1 : 1);
  const served: { path: string; instance: number }[] = [];
  const proxy = instances > 1 ? roundRobin(behindProxy, served).listen(port, "127.0.0.1") : null;
  const appUrl = `http://localhost:${port}`;
  const jwksUrl = `${appUrl}/.well-known/jwks.json`;
  const ehr = await startDemoEhr({
    ...rest,
    port: 0,
    appUrl,
    client: client.method === "private_key_jwt" ? { ...client, jwksUrl } : client,
  });

  const folder = await mkdtemp(join(tmpdir(), "symptom-atlas-"));
  const config = join(folder, "config.json");
  const env = {
    ...process.env,
    SYMPTOM_ATLAS_SECRET: randomBytes(32).toString("base64"),
    DATABASE_URL: postgresUrl,
    CLIENT_SECRET: "secret" in client ? client.secret : undefined,
    CLIENT_KEY: newClientKey(),
  };
  const credentials = {
    public: {},
    secret: { secret: { env: "CLIENT_SECRET" } },
    private_key_jwt: { keys: [{ env: "CLIENT_KEY" }] },
  };
  const entry = {
    name: "Test EHR",
    issuer: ehr.fhirUrl,
    clientId: ehr.clientId,
    authentication: { method: client.method, ...credentials[client.method] },
    frameAncestors: [ehr.url],
    codeMap: ehr.codeMap,
    ...(typeof connection === "function" ? connection(ehr) : connection),
  };

  let output = "";
  const running = new Set<ReturnType<typeof spawn>>();
  function startInstance(on: number): Promise<null> {
    const args = [
      "dist/main.js",
      "serve",
      "--config",
      config,
      "--port",
      String(on),
      ...(model ? ["--model", model] : []),
    ];
    const child = spawn(process.execPath, args, { env });
    running.add(child.once("exit", () => running.delete(child)));
    return new Promise((resolve, reject) => {
      child.once("close", () => reject(new Error(`The app stopped:\n${output}`)));
      for (const stream of [child.stdout, child.stderr]) {
        stream.on("data", (chunk: Buffer) => {
          output += chunk.toString();
          if (chunk.includes("is running")) resolve(null);
        });
      }
    });
  }
  async function serve(changes: object = {}) {
    const database = postgresUrl ? { env: "DATABASE_URL" } : "store.sqlite";
    const file = { publicUrl: appUrl, database, ehrs: [{ ...entry, ...changes }], ...settings };
    await writeFile(config, JSON.stringify(file));
    await Promise.all((proxy ? behindProxy : [port]).map(startInstance));
  }
  const kill = () => Promise.all([...running].map((child) => child.kill("SIGKILL") && once(child, "exit")));
  async function close() {
    proxy?.close().closeAllConnections();
    await Promise.all([kill(), ehr.close()]);
    await rm(folder, { recursive: true });
  }
  await serve().catch(async (error: unknown) => {
    await close();
    throw error;
  });

  return {
    appUrl,
    ehr,
    /** The configuration's folder. */
    folder,
    database: join(folder, "store.sqlite"),
    /** Which instance the proxy gave each request to. */
    served,
    output: () => output,
    /** With these changes to the EHR's entry. */
    async crashAndRestart(changes?: object) {
      await kill();
      await serve(changes);
    },
    close,
  };
}
