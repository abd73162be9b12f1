import { along } from "./bars";
import { Badge } from "./name";

const WIDTH = 800;
const HEIGHT = 560;
const MARGIN = 46;
/** Names go on a grid of this many squares each way, one to a square, so that they rarely overlap. */
const NAME_GRID = 8;
const FEW_DOTS = 40;

interface Place {
  readonly x: number;
  readonly y: number;
}

export interface Layer {
  readonly dots: readonly Place[];
  readonly color: string;
  /** Picks one of `SHAPES`. */
  readonly shape?: number;
  /** Relative to the usual dot. */
  readonly size?: number;
  readonly code?: string;
}

/** Circle, square, triangle and diamond, of about equal weight, each drawn from its center. */
const SHAPES = [
  (r: number) => `m${-r} 0a${r} ${r} 0 1 0 0-.01z`,
  (r: number) => `m${-r + 0.5} ${-r + 0.5}h${2 * r - 1}v${2 * r - 1}h${1 - 2 * r}z`,
  (r: number) => `m0 ${-r - 1}l${r + 1} ${2 * r + 1}h${-2 * r - 2}z`,
  (r: number) => `m0 ${-r - 1}l${r + 1} ${r + 1} ${-r - 1} ${r + 1} ${-r - 1} ${-r - 1}z`,
] as const;

const outline = (shape: number, radius: number) =>
  (SHAPES[shape % SHAPES.length] ?? SHAPES[0])(Math.round(2 * radius) / 2);
const across = (x: number) => Math.round(MARGIN + x * (WIDTH - 2 * MARGIN));
const down = (y: number) => Math.round(MARGIN + y * (HEIGHT - 2 * MARGIN));

const dotsIn = (layers: readonly Layer[]) => layers.reduce((total, { dots }) => total + dots.length, 0);

/** A small cohort's map needs less room, and can name every dot. */
export function isSparse(layers: readonly Layer[]): boolean {
  return dotsIn(layers) <= FEW_DOTS;
}

/** Layers are drawn in order. Names keep their size however small the map is. */
export function DotMap({ label, layers }: { label: string; layers: readonly Layer[] }) {
  const sparse = isSparse(layers);
  const radius = Math.max(1.5, Math.min(24, 150 / Math.sqrt(dotsIn(layers))));
  const taken = new Set<number>();
  const names = layers.flatMap(({ dots: own, code, color }) =>
    code === undefined
      ? []
      : (sparse ? own : thickest(own, taken)).map((place) => ({ ...place, code, color })),
  );
  return (
    <svg role="img" aria-label={label} className="bg-page/60 aspect-[10/7] w-full rounded-md">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`}>
        {layers.map(({ dots: own, color, shape = 0, size = 1, code }, at) => {
          const mark = outline(shape, radius * (code !== undefined && sparse ? 1.7 : size));
          const marks = new Set(own.map(({ x, y }) => `M${across(x)} ${down(y)}${mark}`));
          return (
            <path
              key={at}
              d={[...marks].join("")}
              fill={color}
              fillOpacity={code !== undefined && sparse ? 0.3 : 0.85}
            />
          );
        })}
      </svg>
      {names.map(({ x, y, code, color }, at) => (
        <svg key={at} x={along(across(x) / WIDTH)} y={along(down(y) / HEIGHT)} className="overflow-visible">
          <g transform="translate(-13 -8.5)">
            <rect x={-2} y={-2} width={30} height={21} rx={6} fill="white" />
            <Badge code={code} color={color} />
          </g>
        </svg>
      ))}
    </svg>
  );
}

/** A layer's dot, for a legend. */
export function Swatch({ color, shape = 0, size = 1 }: Omit<Layer, "dots">) {
  return (
    <svg aria-hidden width={16} height={17} className="shrink-0">
      <path d={`M8 8.5${outline(shape, 4.5 * size)}`} fill={color} />
    </svg>
  );
}

/** The middle of the dots in the free square that holds most of them. A group can lie in several islands. */
function thickest(dots: readonly Place[], taken: Set<number>): Place[] {
  const squares = new Map<number, Place[]>();
  for (const dot of dots) {
    const square = Math.round(dot.x * NAME_GRID) * (NAME_GRID + 1) + Math.round(dot.y * NAME_GRID);
    if (squares.get(square)?.push(dot) === undefined) squares.set(square, [dot]);
  }
  const ranked = [...squares].sort(([, a], [, b]) => b.length - a.length);
  const best = ranked.find(([square]) => !taken.has(square)) ?? ranked[0];
  if (!best) return [];
  const [square, inside] = best;
  taken.add(square);
  const mean = (axis: keyof Place) => inside.reduce((total, dot) => total + dot[axis], 0) / inside.length;
  return [{ x: mean("x"), y: mean("y") }];
}
