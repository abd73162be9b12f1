export interface Figure {
  readonly name: string;
  readonly ms: number;
  readonly targetMs?: number;
}

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? NaN;
}
