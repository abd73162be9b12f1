import type { Adapter, AdapterFactory, AdapterPayload } from "oidc-provider";
import { ExpiringMap } from "./expiring-map";

const done = () => Promise.resolve(undefined);

/** Storage for oidc-provider, which checks each artifact's own expiry; the lifetime only frees memory. */
export function memoryStorage(lifetimeSeconds: number): AdapterFactory {
  return (model): Adapter => {
    const payloads = new ExpiringMap<AdapterPayload>(lifetimeSeconds);
    return {
      upsert(id, payload) {
        // A browser session holds one grant per app. With no session kept, two tabs have nothing to share.
        if (model !== "Session") payloads.set(id, payload);
        return done();
      },
      find: (id) => Promise.resolve(payloads.get(id)),
      findByUid: done,
      findByUserCode: done,
      consume(id) {
        const payload = payloads.get(id);
        if (payload) payload.consumed = Math.floor(Date.now() / 1000);
        return done();
      },
      destroy(id) {
        payloads.take(id);
        return done();
      },
      revokeByGrantId(grantId) {
        payloads.deleteWhere((payload) => payload.grantId === grantId);
        return done();
      },
    };
  };
}
