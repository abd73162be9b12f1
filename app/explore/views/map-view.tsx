import { Chips, groupChips } from "../charts/chips";
import { DiagnosisMap } from "./diagnosis-map";
import { GroupMap } from "./group-map";
import { Overlap } from "./overlap";
import { Silhouettes } from "./silhouettes";
import { DIAGNOSIS_KINDS, type ViewProps } from "./view";

export function MapView(props: ViewProps) {
  const { view, by, color: current } = props.choices;
  const diagnoses = (["recorded", "screened"] as const).map((color) => ({
    name: DIAGNOSIS_KINDS[color].title,
    to: { view, by, color },
    isCurrent: color === current,
  }));
  return (
    <>
      <div className="px-1">
        <Chips label="Color by" chips={[...groupChips(props.choices), ...diagnoses]} />
      </div>
      {current ? <DiagnosisMap {...props} kind={current} /> : <GroupMap {...props} />}
      <div className="grid gap-3 lg:grid-cols-[3fr_2fr]">
        <Overlap {...props} rows="clusters" columns="communities" />
        <div className="grid min-w-0 gap-3 md:max-lg:grid-cols-2">
          <Silhouettes model={props.model} by="clusters" />
          <Silhouettes model={props.model} by="communities" />
        </div>
      </div>
    </>
  );
}
