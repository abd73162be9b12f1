import { randomUUID } from "node:crypto";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { onTestFinished } from "vitest";
import { startDemoEhr } from "../ehr";
import { listen } from "../http";
import { BACKEND_ID } from "../site";
import { APP_URL, requestToken } from "./smart-client";

/** An EHR that closes with the test, and a backend client that is registered with it. */
export async function startWithBackend({
  alg = "ES384",
  mode = "standard",
  resources = [],
  ...backend
} = {}) {
  const { publicKey, privateKey } = await generateKeyPair(alg);
  const keys = [{ ...(await exportJWK(publicKey)), kid: "1" }];
  const { server, url: jwksUrl, close } = await listen(0);
  onTestFinished(close);
  server.on("request", (_request, response) => response.end(JSON.stringify({ keys })));
  const ehr = await startDemoEhr({
    port: 0,
    appUrl: APP_URL,
    resources,
    mode,
    backend: { jwksUrl, ...backend },
  });
  onTestFinished(() => ehr.close());

  const sign = ({ seconds = 300, header = {}, claims = {}, key = privateKey } = {}) =>
    new SignJWT({
      iss: BACKEND_ID,
      sub: BACKEND_ID,
      aud: `${ehr.url}/oauth/token`,
      jti: randomUUID(),
      ...claims,
    })
      .setProtectedHeader({ alg, typ: "JWT", kid: "1", jku: jwksUrl, ...header })
      .setExpirationTime(Math.floor(Date.now() / 1000) + seconds)
      .sign(key);
  const token = async (scope, assertion = sign()) =>
    requestToken(ehr, {
      grant_type: "client_credentials",
      client_id: BACKEND_ID,
      scope,
      client_assertion_type: "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
      client_assertion: await assertion,
    });
  return { ehr, sign, token };
}
