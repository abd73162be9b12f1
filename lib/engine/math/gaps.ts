/** The coordinates of a point that are NaN. */
export function gapsOf(point: Float32Array | Float64Array): number[] {
  const absent: number[] = [];
  for (let j = 0; j < point.length; j++) if (Number.isNaN(point[j])) absent.push(j);
  return absent;
}

/**
 * Remembers `compute` for up to `limit` patterns of gaps, as most people share a few. A pattern is kept once it
 * recurs, so that a run of one-offs does not push out the common ones.
 */
export function byGaps<T>(
  limit: number,
  compute: (absent: readonly number[]) => T,
): (point: Float32Array | Float64Array) => T {
  const known = new Map<string, T>();
  const seenOnce = new Set<string>();
  return (point) => {
    const absent = gapsOf(point);
    const key = String.fromCharCode(...absent);
    let value = known.get(key);
    if (value === undefined) {
      value = compute(absent);
      if (known.size >= limit) known.clear();
      if (seenOnce.size >= limit) seenOnce.clear();
      if (seenOnce.delete(key)) known.set(key, value);
      else seenOnce.add(key);
    }
    return value;
  };
}
