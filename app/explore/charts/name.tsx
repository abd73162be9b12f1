import type { Named } from "../groups";

/** Drawn, because the content security policy forbids a color in a `style`. */
export function Badge({ code, color }: Pick<Named, "code" | "color">) {
  return (
    <svg role="img" aria-label={code} width={26} height={17} className="shrink-0">
      <rect width={26} height={17} rx={4} fill={color} />
      <text x={13} y={12.5} textAnchor="middle" className="fill-white text-[11px] font-semibold">
        {code}
      </text>
    </svg>
  );
}

export function Name({ of: { code, color, label } }: { of: Named }) {
  return (
    <span className="flex min-w-0 gap-1.5 leading-[17px]">
      {code !== undefined && color !== undefined && <Badge code={code} color={color} />}
      <span className="min-w-0">{label}</span>
    </span>
  );
}
