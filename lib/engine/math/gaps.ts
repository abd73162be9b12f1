/** Which coordinates of a point are known, and which are NaN. */
export interface Gaps {
  readonly present: readonly number[];
  readonly absent: readonly number[];
}

/**
 * Remembers `compute` for up to `limit` patterns of gaps, as most people share a few. A pattern is kept once it
 * recurs, so that a run of one-offs does not push out the common ones.
 */
export function byGaps<T>(
  limit: number,
  compute: (gaps: Gaps) => T,
): (point: Float32Array | Float64Array) => T {
  const known = new Map<string, T>();
  const seenOnce = new Set<string>();
  return (point) => {
    let key = "";
    for (let start = 0; start < point.length; start += 16) {
      let bits = 0;
      const end = Math.min(start + 16, point.length);
      for (let j = start; j < end; j++) bits = 2 * bits + (Number.isNaN(point[j]) ? 1 : 0);
      key += String.fromCharCode(bits);
    }
    let value = known.get(key);
    if (value === undefined) {
      const gaps = { present: [] as number[], absent: [] as number[] };
      point.forEach((coordinate, j) => (Number.isNaN(coordinate) ? gaps.absent : gaps.present).push(j));
      value = compute(gaps);
      if (known.size >= limit) known.clear();
      if (seenOnce.size >= limit) seenOnce.clear();
      if (seenOnce.delete(key)) known.set(key, value);
      else seenOnce.add(key);
    }
    return value;
  };
}
