import { getResourceTypes } from "@medplum/core";
import type { CapabilityStatement } from "@medplum/fhirtypes";
import { ASSERTION_ALGORITHMS, methodsOf } from "../oauth/client";
import { CONTEXT_SCOPES, WRITABLE } from "../oauth/scopes";
import { PATHS, type Site } from "../site";

const GROUP_EXPORT = {
  name: "export",
  definition: "http://hl7.org/fhir/uv/bulkdata/OperationDefinition/group-export",
};

/** https://hl7.org/fhir/smart-app-launch/conformance.html */
export function smartConfiguration(site: Site) {
  const { url, mode, backend } = site;
  const methods = methodsOf(site);
  return {
    issuer: url,
    jwks_uri: url + PATHS.jwks,
    authorization_endpoint: url + PATHS.authorize,
    token_endpoint: url + PATHS.token,
    revocation_endpoint: url + PATHS.revoke,
    token_endpoint_auth_methods_supported: methods.map(({ oauth }) => oauth),
    token_endpoint_auth_signing_alg_values_supported: ASSERTION_ALGORITHMS,
    grant_types_supported: [
      "authorization_code",
      "refresh_token",
      ...(backend ? ["client_credentials"] : []),
    ],
    response_types_supported: ["code"],
    code_challenge_methods_supported: ["S256"],
    scopes_supported: [
      ...CONTEXT_SCOPES,
      ...(mode.grantsWildcards ? ["patient/*.rs", "patient/*.read"] : []),
      `patient/${WRITABLE}.crs`,
      ...(backend ? [`system/${mode.grantsWildcards ? "*" : "Patient"}.rs`] : []),
    ],
    capabilities: [
      "launch-ehr",
      "launch-standalone",
      ...methods.map(({ capability }) => capability),
      "sso-openid-connect",
      "context-banner",
      "context-ehr-patient",
      "context-ehr-encounter",
      "context-standalone-patient",
      "permission-online",
      "permission-patient",
      "permission-v1",
      "permission-v2",
    ],
  };
}

export function capabilityStatement({ url, fhirUrl, mode, backend }: Site): CapabilityStatement {
  const oauthUris = {
    url: "http://fhir-registry.smarthealthit.org/StructureDefinition/oauth-uris",
    extension: [
      { url: "authorize", valueUri: url + PATHS.authorize },
      { url: "token", valueUri: url + PATHS.token },
    ],
  };
  const smart = {
    system: "http://terminology.hl7.org/CodeSystem/restful-security-service",
    code: "SMART-on-FHIR",
  };
  return {
    resourceType: "CapabilityStatement",
    status: "active",
    date: new Date().toISOString(),
    kind: "instance",
    implementation: { description: "The Symptom Atlas demo EHR", url: fhirUrl },
    fhirVersion: "4.0.1",
    format: ["json"],
    rest: [
      {
        mode: "server",
        security: { extension: [oauthUris], service: [{ coding: [smart] }] },
        resource: getResourceTypes()
          .filter((type) => !mode.absentTypes.includes(type))
          .map((type) => ({
            type,
            interaction: [
              { code: "read" },
              { code: "search-type" },
              ...(type === WRITABLE ? [{ code: "create" as const }] : []),
            ],
            ...(type === WRITABLE && { conditionalCreate: mode.notes.honorsIfNoneExist }),
            ...(type === "Group" && backend && { operation: [GROUP_EXPORT] }),
          })),
      },
    ],
  };
}
