import type { Vault } from "./vault";

type Keys = { readonly id: string; readonly issuer: string; readonly patient_id: string };

/** Content that is moved to another row or another patient no longer opens. */
const binding = ({ id, issuer, patient_id }: Keys) => JSON.stringify([id, issuer, patient_id]);

export function sealFor(vault: Vault, row: Keys, content: string): string {
  return vault.seal(binding(row), content);
}

/** Throws on a row that won't open: leaving it out would read as "nothing was recorded". */
export function contentOf(vault: Vault, row: Keys & { readonly sealed: string }): string {
  const content = vault.open(binding(row), row.sealed);
  if (content !== null) return content;
  throw new Error(
    'A stored record cannot be decrypted. If the secret was changed, list the old one in "previousSecrets".',
  );
}
