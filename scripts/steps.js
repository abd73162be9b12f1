// Runs before anything is installed, so it may import only Node's own modules.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

process.chdir(join(import.meta.dirname, ".."));

/** Set-up speaks on stderr, which leaves stdout to the command that the user asked for. */
export function run(command, { stdout = process.stderr, env } = {}) {
  const { status } = spawnSync(command, {
    shell: true,
    stdio: ["inherit", stdout, "inherit"],
    env: { ...process.env, ...env },
  });
  if (status !== 0) process.exit(status ?? 1);
}

function fingerprint(paths) {
  const hash = createHash("sha256");
  const files = paths.flatMap((path) =>
    statSync(path).isDirectory()
      ? readdirSync(path, { recursive: true }).map((name) => join(path, name))
      : path,
  );
  for (const file of files.filter((path) => !path.includes(".test.") && statSync(path).isFile()).sort()) {
    hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}

/** Does the work unless `stamp` shows that it was last done on these same inputs. */
export async function whenChanged(inputs, stamp, work) {
  const current = fingerprint(inputs);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === current) return;
  await work();
  writeFileSync(stamp, current);
}
