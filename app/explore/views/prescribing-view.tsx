import { CLASS_NAMES, DRUG_CLASSES } from "../../../lib/engine/drugs/classes";
import { casesOf, peopleFor } from "../../../lib/engine/network/counts";
import { RECOMMENDED_SHARE, TREATED_NEIGHBORS } from "../../../lib/engine/network/paper-methods";
import { percent } from "../../../lib/engine/report/wording";
import { Bars } from "../charts/bars";
import { GroupChoice } from "../charts/chips";
import { Figure, Lacking } from "../charts/figure";
import { asCount, asPercent, highest } from "../disclosure";
import { fullName, GROUP_KINDS, groupsOf, type NamedGroup, quoted } from "../groups";
import { ClassesPerPerson, CommonestDrugs } from "./drugs";
import { ALL_HIDDEN, NO_ATLAS, tookOrStarted, type ViewProps } from "./view";

const CLASSES = DRUG_CLASSES.map((name) => CLASS_NAMES[name]);

export function PrescribingView(props: ViewProps) {
  const { model, choices } = props;
  const recommended = model.atlas?.recommended[choices.by];
  return (
    <>
      <GroupChoice choices={choices} />
      <Rates {...props} />
      <ClassShares
        {...props}
        title="Class mix"
        verb={tookOrStarted(model)}
        note="Shares of each group’s treated people. A person can have several classes, so a row may pass 100%."
        casesIn={({ counts }, i) => casesOf(counts, i + 1)}
      />
      {recommended ? (
        <ClassShares
          {...props}
          title="Recommendation frequency"
          verb="would be recommended"
          note={`The paper’s network method, for each treated person: the leading class among at least ${TREATED_NEIGHBORS} other treated people nearby, any that tie with it, and any that ${percent(RECOMMENDED_SHARE)} of them have. It takes no account of safety, and is not the ranking that a patient gets.`}
          casesIn={({ id }, i) => recommended[id]?.[i] ?? 0}
        />
      ) : (
        <Lacking title="Recommendation frequency">{NO_ATLAS}</Lacking>
      )}
      <div className="grid gap-3 lg:grid-cols-[3fr_2fr]">
        <CommonestDrugs {...props} />
        <ClassesPerPerson {...props} />
      </div>
    </>
  );
}

function Rates({ model, choices: { by }, shown }: ViewProps) {
  const title = "Prescription rate";
  const groups = groupsOf(model, by);
  const rates = shown.shares(groups.map(({ counts }) => [casesOf(counts, 0), peopleFor(counts, 0)]));
  const rows = groups.map((group) => ({ ...group, rate: rates[group.id] ?? null }));
  const most = highest(rows, ({ rate }) => rate);
  const overall = shown.share(casesOf(model.counts, 0), peopleFor(model.counts, 0));
  if (!most || overall === null) return <Lacking title={title}>{ALL_HIDDEN}</Lacking>;
  return (
    <Figure
      title={title}
      reading={`${percent(overall)} ${tookOrStarted(model)} a drug of the four classes, and ${percent(most.value)} in ${quoted(most)}.`}
      note={`Among people whose prescriptions are known. The upright line is the whole cohort’s ${percent(overall)}.`}
      table={{
        columns: [GROUP_KINDS[by].title, "Known", "Treated", "Rate"],
        rows: rows.map(({ counts, rate, ...group }) => [
          fullName(group),
          asCount(shown.people(peopleFor(counts, 0))),
          asCount(rate === null ? null : casesOf(counts, 0)),
          asPercent(rate),
        ]),
      }}
    >
      <Bars label={title} rows={rows.map((row) => ({ ...row, shares: [row.rate] }))} mark={overall} />
    </Figure>
  );
}

interface ClassSharesProps extends ViewProps {
  readonly title: string;
  readonly verb: string;
  readonly note: string;
  readonly casesIn: (group: NamedGroup, drugClass: number) => number;
}

function ClassShares({ model, choices: { by }, shown, title, verb, note, casesIn }: ClassSharesProps) {
  const groups = groupsOf(model, by);
  const treatedIn = ({ counts }: Pick<NamedGroup, "counts">) => casesOf(counts, 0);
  const [treated = []] = shown.table([groups.map(treatedIn)]);
  const classes = CLASSES.map((name, i) => {
    const parts = groups.map((group) => [casesIn(group, i), treatedIn(group)] as const);
    const cases = parts.reduce((total, [own]) => total + own, 0);
    return { name, shares: shown.shares(parts), overall: shown.share(cases, treatedIn(model)) };
  });
  const rows = [
    ...groups.map((group) => ({
      ...group,
      treated: treated[group.id] ?? null,
      shares: classes.map(({ shares }) => shares[group.id] ?? null),
    })),
    {
      label: "Everyone treated",
      treated: shown.people(treatedIn(model)),
      shares: classes.map(({ overall }) => overall),
    },
  ];
  const first = highest(classes, ({ overall }) => overall);
  if (!first) return <Lacking title={title}>{ALL_HIDDEN}</Lacking>;
  const second = highest(
    classes.filter(({ name }) => name !== first.name),
    ({ overall }) => overall,
  );
  const plural = (name: string) => `${name.toLowerCase()}s`;
  return (
    <Figure
      title={title}
      reading={`Of the treated, ${percent(first.value)} ${verb} ${plural(first.name)}${second ? `, and ${percent(second.value)} ${plural(second.name)}` : ""}.`}
      note={note}
      table={{
        columns: [GROUP_KINDS[by].title, "Treated", ...CLASSES],
        rows: rows.map((row) => [fullName(row), asCount(row.treated), ...row.shares.map(asPercent)]),
      }}
    >
      <Bars label={title} columns={CLASSES} rows={rows} />
    </Figure>
  );
}
