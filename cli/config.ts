import { readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { z } from "zod";
import { InputError } from "../lib/engine/input-error";
import { codeMapSchema } from "../lib/fhir/chart/code-map";
import { DEFAULT_SCOPES, WRITE_BACK_SCOPES, type Ehr } from "../lib/fhir/smart/ehr";
import { canonicalBase, isSecureUrl } from "../lib/fhir/smart/urls";
import type { Location } from "../lib/store/store";
import {
  authenticationSchema,
  databaseSchema,
  encryptionSecret,
  secretSource,
  type Env,
} from "./config-secrets";

export type Config = {
  /** An origin, without a trailing slash. */
  readonly publicUrl: string;
  readonly host: string;
  readonly port: number;
  /** How many reverse proxies in front add to `X-Forwarded-For`. */
  readonly proxies: number;
  readonly database: Location;
  readonly timeZone: string;
  readonly sessionLimits: { readonly idleMinutes: number; readonly absoluteMinutes: number };
  readonly rateLimits: {
    readonly requestsPerMinute: number;
    readonly launchesPerMinute: number;
    readonly chartRequestsPerMinute: number;
  };
  readonly ehrs: readonly Ehr[];
  /** Encrypts the store. It comes from the environment, never from the file. */
  readonly secret: string;
  /** They open what was stored before the secret changed. */
  readonly previousSecrets: readonly string[];
};

/** Text with one message, whatever is wrong with it: what to write in its place. */
function text(fix: string, isValid: (value: string) => boolean = Boolean) {
  return z.string(fix).trim().refine(isValid, { error: fix, abort: true });
}

function wholeNumber(min: number, max: number) {
  const fix = `Give a whole number from ${min} to ${max}, without quotes.`;
  return z.int(fix).min(min, fix).max(max, fix);
}

const isBase = (url: string) => isSecureUrl(url) && !/[?#*]/.test(url);

// Origins go into a Content-Security-Policy header, where ";" or "," in a host would start a new rule.
const isOrigin = (url: string) => isBase(url) && /^https?:\/\/[\w.:[\]-]+\/$/.test(new URL(url).href);

function origin(example: string) {
  const fix = `Give an origin with no path or wildcard, such as "${example}". Use https, or http on loopback only.`;
  return text(fix, isOrigin).transform((url) => new URL(url).origin);
}

function baseUrl(what: string) {
  return text(`Give ${what}, with no query. Use https, or http on loopback only.`, isBase);
}

function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat("en-US", { timeZone });
    return true;
  } catch {
    return false;
  }
}

const scope = text('Give one scope to a string, such as "patient/Observation.rs".', (name) =>
  /^[!#-[\]-~]+$/.test(name),
).refine(
  (name) => name !== "launch" && name !== "launch/patient",
  "Remove this scope. The app adds the one that each kind of launch needs.",
);

const flag = z.boolean("Give true or false, without quotes.");

const writeBack = z.strictObject(
  {
    enabled: flag.default(true),
    minors: flag.default(false),
    noteType: z
      .strictObject(
        {
          system: text('Give the code system, such as "http://loinc.org".', (uri) => URL.canParse(uri)),
          code: text("Give the note type's code, in quotes."),
          display: text("Give the note type's name."),
        },
        "Give an object with system, code and display.",
      )
      .optional(),
  },
  "Give an object with enabled, minors or noteType.",
);

const cdsHooks = z.strictObject(
  {
    issuer: text("Give the iss of the JWTs that the EHR signs."),
    jwksUrls: z
      .array(
        text("Give the URL of the EHR's key set. Use https, or http on loopback only.", isSecureUrl),
        "List the URLs of the EHR's key sets.",
      )
      .min(1, "List at least one key set."),
    audience: text("Give the aud that the EHR sends, or remove the setting.").optional(),
  },
  "Give an object with issuer and jwksUrls.",
);

/** One EHR's call, with its token and its patient's id, would then be taken for the other's. */
function signAlike(a: Ehr["cdsHooks"], b: Ehr["cdsHooks"]): boolean {
  return a !== undefined && a.issuer === b?.issuer && a.jwksUrls.some((url) => b.jwksUrls.includes(url));
}

function ehrSchema(env: Env, folder: string) {
  return z
    .strictObject(
      {
        name: text("Give the name that users know this EHR by."),
        issuer: baseUrl("the EHR's FHIR base URL").transform((url) => canonicalBase(url) ?? url),
        clientId: text("Give the client id that the EHR issued, in quotes."),
        authentication: authenticationSchema(env, folder),
        scopes: z
          .array(scope, 'Give a list, such as ["openid", "patient/Patient.rs"].')
          .min(1, "List the scopes, or remove the setting to get the default ones.")
          .optional(),
        scopeVersion: z.literal([1, 2], "Give 1 or 2, without quotes.").optional(),
        openIdIssuer: baseUrl("the issuer of the EHR's id_tokens").optional(),
        frameAncestors: z.array(
          origin("https://ehr.example.org"),
          "List the origins that show the app in a frame, or give [] if none does.",
        ),
        codeMap: codeMapSchema.optional(),
        writeBack: writeBack.prefault({}),
        cdsHooks: cdsHooks.optional(),
      },
      "Give an object with name, issuer, clientId, authentication and frameAncestors.",
    )
    .transform(({ scopes, ...ehr }) => ({
      ...ehr,
      scopes:
        scopes ?? DEFAULT_SCOPES.filter((name) => ehr.writeBack.enabled || !WRITE_BACK_SCOPES.includes(name)),
    }));
}

function fileSchema(env: Env, folder: string) {
  const inMinutes = "Give a number of minutes from 0.1 to 1440, without quotes.";
  const minutes = z
    .number(inMinutes)
    .min(0.1, inMinutes)
    .max(24 * 60, inMinutes);
  const rate = wholeNumber(1, 1_000_000);
  return z.strictObject(
    {
      publicUrl: origin("https://atlas.example.org"),
      host: text('Give an address to listen on, such as "127.0.0.1".', (host) =>
        /^[\w.:-]+$/.test(host),
      ).default("127.0.0.1"),
      port: wholeNumber(1, 65_535).default(3000),
      proxies: wholeNumber(0, 10).default(0),
      database: databaseSchema(env, folder),
      previousSecrets: z
        .array(secretSource(env, folder), 'List where they are: [{ "file": "old.secret" }].')
        .default([]),
      timeZone: text('Give an IANA time zone, such as "America/Chicago".', isTimeZone).default(
        () => new Intl.DateTimeFormat().resolvedOptions().timeZone,
      ),
      sessionLimits: z
        .strictObject(
          { idleMinutes: minutes.default(15), absoluteMinutes: minutes.default(8 * 60) },
          "Give an object with idleMinutes and absoluteMinutes.",
        )
        .prefault({}),
      // A whole hospital may come from one address.
      rateLimits: z
        .strictObject(
          {
            requestsPerMinute: rate.default(60_000),
            launchesPerMinute: rate.default(6000),
            chartRequestsPerMinute: rate.default(300),
          },
          "Give an object with requestsPerMinute, launchesPerMinute or chartRequestsPerMinute.",
        )
        .prefault({}),
      ehrs: z
        .array(ehrSchema(env, folder), "List the EHRs that may launch the app.")
        .min(1, "List at least one EHR.")
        .superRefine((ehrs, context) => {
          ehrs.forEach((ehr, index) => {
            const earlier = ehrs.slice(0, index);
            const refuse = (message: string, field: string) =>
              context.addIssue({ code: "custom", path: [index, field], message });
            if (earlier.some(({ issuer }) => issuer === ehr.issuer))
              refuse("An earlier EHR has this issuer. Keep one entry for it.", "issuer");
            if (earlier.some((other) => signAlike(other.cdsHooks, ehr.cdsHooks)))
              refuse("An earlier EHR has this issuer and key set. Give each its own issuer.", "cdsHooks");
          });
        }),
    },
    "Give a JSON object with publicUrl, database and ehrs.",
  );
}

/** Names fields and never quotes their values, which may be secrets put in the wrong place. */
function describe(issue: z.core.$ZodIssue): string[] {
  const field = (...more: string[]) => z.core.toDotPath([...issue.path, ...more]) || "the file";
  if (issue.code !== "unrecognized_keys") return [`${field()}: ${issue.message}`];
  return issue.keys.map(
    (key) => `${field(key)}: There is no such setting. Check its spelling, or remove it.`,
  );
}

/** Checks a configuration and reads its secrets. Paths are relative to `folder`. Reports every fault at once. */
export function parseConfig(json: unknown, env: Env, folder = "."): Config {
  const file = fileSchema(env, folder).safeParse(json);
  const secret = encryptionSecret.safeParse(env);
  if (file.success && secret.success) return { ...file.data, secret: secret.data };
  const faults = [file, secret].flatMap(({ error }) => error?.issues ?? []).flatMap(describe);
  throw new InputError(["The configuration needs fixing:", ...faults].join("\n  "));
}

export async function loadConfig(path: string, env: Env): Promise<Config> {
  const bytes = await readFile(path).catch((error: unknown) => {
    throw new InputError(
      `Cannot read the configuration ${path} (${(error as NodeJS.ErrnoException).code ?? "unknown cause"}). ` +
        "Copy symptom-atlas.config.example.json there and edit it, name another file with --config, or try --demo.",
    );
  });
  return parseConfig(parseJson(new TextDecoder().decode(bytes), path), env, dirname(path));
}

function parseJson(source: string, path: string): unknown {
  try {
    return JSON.parse(source);
  } catch (error) {
    // The parser's own message may quote the file, so only the place is passed on.
    const position = /at position (\d+)/.exec(String(error))?.[1];
    const place = position ? ` at line ${source.slice(0, Number(position)).split("\n").length}` : "";
    throw new InputError(
      `${path} is not valid JSON${place}. Save it as UTF-8, with straight double quotes, no comments and no trailing commas.`,
    );
  }
}
