import { type Choices, linkTo } from "../choices";
import { GROUP_KINDS } from "../groups";

interface Chip {
  readonly name: string;
  readonly to: Choices;
  readonly isCurrent: boolean;
}

export function Chips({ label, chips }: { label: string; chips: readonly Chip[] }) {
  return (
    <nav aria-label={label} className="flex flex-wrap items-center gap-1.5 print:hidden">
      <span className="text-muted mr-1 text-xs">{label}</span>
      {chips.map(({ name, to, isCurrent }) => (
        <a
          key={name}
          href={linkTo(to)}
          aria-current={isCurrent || undefined}
          className="border-line text-brand hover:bg-brand-soft aria-[current]:border-ink aria-[current]:bg-ink rounded-full border bg-white px-2.5 py-1 text-xs font-medium aria-[current]:text-white"
        >
          {name}
        </a>
      ))}
    </nav>
  );
}

export function groupChips({ view, by: current, color }: Choices): Chip[] {
  return (["clusters", "communities"] as const).map((by) => ({
    name: `${GROUP_KINDS[by].titles} (${GROUP_KINDS[by].method})`,
    to: { view, by },
    isCurrent: by === current && color === undefined,
  }));
}

export function GroupChoice({ choices: { view, by } }: { choices: Choices }) {
  return (
    <div className="px-1">
      <Chips label="Group by" chips={groupChips({ view, by })} />
    </div>
  );
}
