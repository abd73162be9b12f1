import type { KeyObject } from "node:crypto";
import type { CodeMap } from "../chart/code-map";
import type { ScopeVersion } from "./scopes";

export type SigningKey = { readonly alg: "RS384" | "ES384"; readonly privateKey: KeyObject };

/** Credentials are `KeyObject`s, which neither a logger nor `JSON.stringify` can print. */
type ClientAuthentication =
  | { readonly method: "public" }
  | { readonly method: "secret"; readonly secret: KeyObject }
  /** The first key signs. The rest are only published, ahead of a rotation or after one. */
  | { readonly method: "private_key_jwt"; readonly keys: readonly [SigningKey, ...SigningKey[]] };

/** An EHR that may launch the app. */
export type Ehr = {
  readonly name: string;
  /** The FHIR base URL, without a trailing slash. */
  readonly issuer: string;
  readonly clientId: string;
  readonly authentication: ClientAuthentication;
  /** The launch adds `launch` or `launch/patient`. */
  readonly scopes: readonly string[];
  /** How scopes are spelled. Without it, version 2 unless the server lists version 1 alone. */
  readonly scopeVersion?: ScopeVersion;
  /** Who signs id_tokens, for an EHR whose SMART configuration does not say. */
  readonly openIdIssuer?: string;
  readonly frameAncestors: readonly string[];
  readonly codeMap?: CodeMap;
  readonly writeBack: {
    readonly enabled: boolean;
    /** Off until the site turns it on, because a parent may read the portal. */
    readonly minors: boolean;
    readonly noteType?: { readonly system: string; readonly code: string; readonly display: string };
  };
  /** Who may call the CDS services. Without it, this EHR may not. */
  readonly cdsHooks?: {
    readonly issuer: string;
    readonly jwksUrls: readonly string[];
    readonly audience?: string;
  };
};

/** Where an EHR returns no title, only a note's text, in a Binary, shows that it was filed. */
export const WRITE_BACK_SCOPES = ["patient/DocumentReference.crs", "patient/Binary.r"];

/** Each type is named because Cerner grants no wildcard. */
export const DEFAULT_SCOPES = [
  "openid",
  "fhirUser",
  "online_access",
  "patient/Patient.rs",
  "patient/QuestionnaireResponse.rs",
  "patient/Questionnaire.rs",
  "patient/Observation.rs",
  "patient/MedicationStatement.rs",
  "patient/MedicationRequest.rs",
  "patient/Medication.rs",
  "patient/Condition.rs",
  "patient/AllergyIntolerance.rs",
  ...WRITE_BACK_SCOPES,
];
