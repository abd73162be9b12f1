import { createCdsService, type CdsService } from "../../lib/fhir/cds/service";
import { services } from "../services";

let service: CdsService | undefined;

/** Made once, because it keeps each EHR's keys. */
export function cdsService(): CdsService {
  return (service ??= createCdsService(services()));
}
