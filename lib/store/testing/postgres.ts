import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";

const DEBIAN = "/usr/lib/postgresql";
const givenUrl = process.env.TEST_POSTGRES_URL;
const binaries = (existsSync(DEBIAN) ? readdirSync(DEBIAN) : [])
  .map((version) => join(DEBIAN, version, "bin"))
  .find((folder) => existsSync(join(folder, "initdb")));

export const NO_POSTGRES = `PostgreSQL was not found in ${DEBIAN}. Install it, or set TEST_POSTGRES_URL.`;

/** Never in CI, where a missing server fails. */
export const skipsPostgres = !givenUrl && !binaries && !process.env.CI;

/** One statement, over a connection of its own. */
export async function queryPostgres(url, sql) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

/** It listens only on a socket in a private folder. */
async function throwawayServer() {
  if (!binaries) throw new Error(NO_POSTGRES);
  const cwd = mkdtempSync(join(tmpdir(), "atlas-pg-"));
  const idOfPostgres = (flag) => Number(execFileSync("id", [flag, "postgres"]));
  // PostgreSQL refuses to run as root.
  const user = process.getuid() === 0 ? { uid: idOfPostgres("-u"), gid: idOfPostgres("-g") } : {};
  if (user.uid) chownSync(cwd, user.uid, user.gid);

  const setUp = ["-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"];
  execFileSync(join(binaries, "initdb"), setUp, { cwd, ...user });
  const settings = ["-D", "data", "-k", cwd, "-c", "listen_addresses=", "-c", "fsync=off"];
  const server = spawn(join(binaries, "postgres"), settings, { cwd, ...user });
  let log = "";
  await new Promise((resolve, reject) => {
    server.once("exit", () => reject(new Error(`PostgreSQL stopped:\n${log}`)));
    server.stderr.on("data", (chunk) => (log += chunk).includes("ready to accept connections") && resolve());
  });
  return {
    url: `postgres://postgres@localhost/postgres?host=${encodeURIComponent(cwd)}`,
    async stop() {
      server.kill("SIGINT");
      await once(server, "exit");
      rmSync(cwd, { recursive: true });
    },
  };
}

/** A real server: the one at `TEST_POSTGRES_URL`, or else a new one. Tests touch only databases made here. */
export async function startPostgres() {
  const server = givenUrl ? { url: givenUrl, stop: () => undefined } : await throwawayServer();
  const names = [];
  return {
    /** The URL of an empty database. */
    async newDatabase() {
      const name = `atlas_test_${randomBytes(6).toString("hex")}`;
      await queryPostgres(server.url, `create database ${name}`);
      names.push(name);
      return Object.assign(new URL(server.url), { pathname: name }).href;
    },
    async stop() {
      for (const name of names) await queryPostgres(server.url, `drop database ${name} with (force)`);
      await server.stop();
    },
  };
}

/** Drops every other connection to this database, as a failover does. Gives how many there were. */
export async function dropConnections(url) {
  const others = "pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()";
  return (await queryPostgres(url, `select pg_terminate_backend(pid, 5000) from ${others}`)).length;
}
