import { randomUUID } from "node:crypto";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { expect, onTestFinished, test } from "vitest";
import { startDemoEhr } from "../ehr";
import { listen } from "../http";
import { APP_URL, authorize, launchHandle } from "../testing/smart-client";

/** Starts an EHR for this client, and gives a token call that proves itself with `proof`. */
async function registered(client) {
  const resources = [{ resourceType: "Patient", id: "a" }];
  const ehr = await startDemoEhr({ port: 0, appUrl: APP_URL, resources, client });
  onTestFinished(() => ehr.close());
  const url = `${ehr.url}/oauth/token`;
  async function call(grant, proof) {
    const { headers, form } = await proof(url);
    return (
      await fetch(url, { method: "POST", headers, body: new URLSearchParams({ ...grant, ...form }) })
    ).json();
  }
  const { code, verifier } = await authorize(ehr, { launch: await launchHandle(ehr, "a") });
  const redirect_uri = `${APP_URL}/callback`;
  return { call, grant: { grant_type: "authorization_code", code, code_verifier: verifier, redirect_uri } };
}

async function expectOnlyRightProof(client, right, wrong) {
  const { call, grant } = await registered(client);
  const none = () => ({ form: { client_id: "symptom-atlas" } });
  const refused = { error: "invalid_client" };
  for (const proof of [none, wrong]) expect(await call(grant, proof)).toMatchObject(refused);
  const { refresh_token, expires_in } = await call(grant, right);
  expect(expires_in).toBe(570);

  const renewal = { grant_type: "refresh_token", refresh_token };
  for (const proof of [none, wrong]) expect(await call(renewal, proof)).toMatchObject(refused);
  expect(await call(renewal, right)).toMatchObject({ patient: "a" });
  expect(await call(renewal, right)).toMatchObject({ error: "invalid_grant" });
}

test("a client with a secret needs it for every token call", async () => {
  const basic = (secret) => () => ({
    headers: { authorization: `Basic ${btoa(`symptom-atlas:${secret}`)}` },
  });
  await expectOnlyRightProof({ method: "secret", secret: "right" }, basic("right"), basic("wrong"));
});

test.each(["RS384", "ES384"])("a client with an %s key needs it for every token call", async (alg) => {
  const [own, other] = await Promise.all([generateKeyPair(alg), generateKeyPair(alg)]);
  const keys = [{ ...(await exportJWK(own.publicKey)), kid: "1" }];
  const { server, url, close } = await listen(0);
  onTestFinished(close);
  server.on("request", (_request, response) => response.end(JSON.stringify({ keys })));

  const signedBy =
    ({ privateKey }) =>
    async (aud) => ({
      form: {
        client_assertion_type: "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
        client_assertion: await new SignJWT({
          iss: "symptom-atlas",
          sub: "symptom-atlas",
          aud,
          jti: randomUUID(),
        })
          .setProtectedHeader({ alg, typ: "JWT", kid: "1" })
          .setExpirationTime("1m")
          .sign(privateKey),
      },
    });
  await expectOnlyRightProof({ method: "private_key_jwt", jwksUrl: url }, signedBy(own), signedBy(other));
});
