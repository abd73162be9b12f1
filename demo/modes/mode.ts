import type { WithId } from "@medplum/core";
import type { DocumentReference, OperationOutcomeIssue, Resource } from "@medplum/fhirtypes";
import type { CodeMap } from "../../lib/fhir/chart/code-map";

/** How one kind of EHR behaves. A member that is left out behaves as the specifications say. */
export interface Mode {
  /** Shown in the bar of the EHR's pages. */
  readonly label?: string;
  readonly tokenSeconds: number;
  /** What a site would configure for the mode's local codes. */
  readonly codeMap: CodeMap;
  /** Files the synthetic records as this EHR would. */
  readonly refile?: (records: readonly WithId<Resource>[]) => Resource[];
  /** These answer 404, and no scope for them is granted. */
  readonly absentTypes: readonly string[];
  readonly grantsWildcards: boolean;
  /** The version of SMART in which the token response spells its scopes, whichever was asked for. */
  readonly scopeSpelling?: "v1";
  readonly fhirUser: "absolute" | "relative";
  readonly search: SearchRules;
  readonly notes: NoteRules;
  readonly export: ExportRules;
  /** How CDS Hooks calls are signed, and whether they carry the data that the service asks for. */
  readonly hooks: {
    readonly alg: "RS384" | "ES384";
    readonly prefetches: boolean;
    /** What the site typed in, in place of the EHR's address and the called one. */
    readonly typedIn?: { readonly issuer: string; readonly audience: string };
  };
}

export interface Search {
  readonly type: string;
  readonly parameters: URLSearchParams;
  readonly patientId: string | undefined;
}

export interface SearchRules {
  /** The entries in a page when `_count` is not given. */
  readonly pageSize: number;
  /** Why the search answers 400. */
  readonly objection?: (search: Search) => string | undefined;
  /** Parameters that are dropped, so that the search finds more than was asked for. */
  readonly ignored?: Readonly<Record<string, readonly string[]>>;
  /** Sent in an OperationOutcome among the results. */
  readonly notices?: (search: Search, found: number) => OperationOutcomeIssue[];
}

interface ExportRules {
  readonly exportSeconds: number;
  readonly retryAfterSeconds: number;
  readonly groupOnly?: true;
  /** The only types that can be exported. */
  readonly types?: readonly string[];
  readonly refusesRepeatedType?: true;
  /** Whether an export that has not been deleted stops the client from starting another. */
  readonly blocks?: (earlier: { running: boolean; sameGroup: boolean }) => boolean;
}

export interface Filing {
  /** A relative reference to the user of the launch. */
  readonly user: string;
  /** The address of a Binary that holds the note's text. */
  readonly binaryUrl: string;
}

export interface NoteRules {
  /** What a valid note must also meet, as the message of each refusal and whether the note escapes it. */
  readonly demands: (note: DocumentReference, filing: Filing) => Readonly<Record<string, boolean>>;
  readonly kept: (note: DocumentReference, filing: Filing) => DocumentReference;
  readonly newId: () => string;
  readonly honorsIfNoneExist: boolean;
  readonly location: "absolute" | "relative";
  /** When a 201 has the note as its body. */
  readonly echoes: "always" | "on request" | "never";
}
