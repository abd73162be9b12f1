/** Visits indexes from the least distance up, until `visit` returns false. A heap spares sorting the rest. */
export function visitNearest(distances: readonly number[], visit: (index: number) => boolean): void {
  const heap = new Array<number>(distances.length);
  for (let i = 0; i < heap.length; i++) heap[i] = i;
  for (let i = (heap.length >> 1) - 1; i >= 0; i--) sink(heap, distances, i, heap[i]!);
  while (heap.length > 0 && visit(heap[0]!)) {
    const last = heap.pop()!;
    if (heap.length > 0) sink(heap, distances, 0, last);
  }
}

function sink(heap: number[], distances: readonly number[], from: number, index: number): void {
  const distance = distances[index]!;
  let at = from;
  for (let child = 2 * at + 1; child < heap.length; child = 2 * at + 1) {
    if (child + 1 < heap.length && distances[heap[child + 1]!]! < distances[heap[child]!]!) child++;
    if (distances[heap[child]!]! >= distance) break;
    heap[at] = heap[child]!;
    at = child;
  }
  heap[at] = index;
}

/** Squared distances from `point` to each of `centers`, over the coordinates that are not NaN. */
export function distancesTo(centers: readonly (readonly number[])[], point: Float64Array): number[] {
  const known = new Array<number>(point.length);
  let count = 0;
  for (let j = 0; j < point.length; j++) if (!Number.isNaN(point[j])) known[count++] = j;
  const distances = new Array<number>(centers.length);
  // Three centers a pass share each read of the point, and their sums do not wait for each other.
  const last = centers.length - 1;
  for (let i = 0; i <= last; i += 3) {
    const second = Math.min(i + 1, last);
    const third = Math.min(i + 2, last);
    const a = centers[i]!;
    const b = centers[second]!;
    const c = centers[third]!;
    let toA = 0;
    let toB = 0;
    let toC = 0;
    for (let k = 0; k < count; k++) {
      const j = known[k]!;
      const value = point[j]!;
      toA += (a[j]! - value) * (a[j]! - value);
      toB += (b[j]! - value) * (b[j]! - value);
      toC += (c[j]! - value) * (c[j]! - value);
    }
    distances[i] = toA;
    distances[second] = toB;
    distances[third] = toC;
  }
  return distances;
}
