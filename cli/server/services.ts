import type { Logger } from "pino";
import type { Services } from "../../app/services";
import { assess } from "../../lib/engine/assess";
import { isFailure } from "../../lib/fhir/cds/cards";
import { fetchChart } from "../../lib/fhir/search/fetch-chart";
import { createLauncher, type Outcome } from "../../lib/fhir/smart/launcher";
import type { Store } from "../../lib/store/store";
import type { Config } from "../config";
import { today } from "../today";

/** The files that `serve` reads at its start. */
export type Loaded = Pick<Services, "model" | "evaluation" | "drugCodes">;

export function createServices(config: Config, loaded: Loaded, store: Store, log: Logger): Services {
  const { model, drugCodes } = loaded;
  const { publicUrl, ehrs, sessionLimits, timeZone } = config;
  const launcher = createLauncher({ publicUrl, ehrs, sessionLimits, storage: store });

  function logged(outcome: Outcome): Outcome {
    if (outcome.kind === "failed") log.warn({ problem: outcome.problem }, "launch failed");
    return outcome;
  }

  return {
    publicUrl,
    ehrs,
    ...loaded,
    store,
    log,
    today: () => today(timeZone),
    launcher: {
      ...launcher,
      begin: (request) => launcher.begin(request).then(logged),
      complete: (request) => launcher.complete(request).then(logged),
    },
    async assessPatient({ ehr, patientId, encounterId, user, fetch }, channel) {
      const [chart] = await Promise.all([
        fetchChart({
          baseUrl: ehr.issuer,
          patientId,
          fetch,
          codeMap: ehr.codeMap,
          drugCodes,
          items: model.items,
        }),
        store.accessLog.record({ issuer: ehr.issuer, user, patientId, modelId: model.id }),
      ]);
      // An EHR may withhold something of every chart. The connection check shows that.
      for (const { section, kind } of chart.gaps.filter(isFailure))
        log.warn({ ehr: ehr.name, section, kind }, "chart read in part");
      const assessment = assess(chart, model, today(timeZone));
      await store.assessments.record(
        { issuer: ehr.issuer, user, patientId, encounterId, channel },
        assessment,
      );
      return assessment;
    },
  };
}
