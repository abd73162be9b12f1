import { once } from "node:events";
import next from "next";
import { pino } from "pino";
import { provideServices } from "../../app/services";
import { InputError } from "../../lib/engine/input-error";

import { openStore } from "../../lib/store/store";
import type { Config } from "../config";
import { PACKAGE_ROOT } from "../paths";
import { createListener } from "./listener";
import { warmUp } from "./warm-up";
import { createServices, type Loaded } from "./services";

export interface Running {
  close(): Promise<void>;
}

const DRAIN_MS = 5000;

export async function startApp(config: Config, loaded: Loaded): Promise<Running> {
  const { host, port } = config;
  const store = await openStore(config.database, config.secret, config.previousSecrets);
  const log = pino(process.stderr);
  provideServices(createServices(config, loaded, store, log));

  const app = next({ dir: PACKAGE_ROOT, hostname: host, port });
  await app.prepare();

  const server = createListener(config, log, app.getRequestHandler()).listen(port, host);
  await once(server, "listening").catch((cause: unknown) => {
    throw new InputError(
      `Cannot listen on ${host}:${port} (${(cause as NodeJS.ErrnoException).code ?? "unknown cause"}). Choose another port with --port.`,
    );
  });

  await warmUp(server, loaded.model);

  return {
    async close() {
      setTimeout(() => server.closeAllConnections(), DRAIN_MS).unref();
      await once(server.close(), "close");
      await store.close();
    },
  };
}
