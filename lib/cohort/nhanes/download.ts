import { InputError } from "../../engine/input-error";
import { FIRST_YEARS, type TableSource } from "./table";
import { parseXpt } from "./xpt";

export const CDC_SITE = "https://wwwn.cdc.gov";

const TIMEOUT_MINUTES = 10;

/** `site` is CDC's, or a copy with the same paths below it. */
export function downloadSource(site: string, onDownload: (url: string) => void): TableSource {
  if (!/^https?:\/\//i.test(site) || !URL.canParse(site)) {
    throw new InputError(
      `The mirror "${site}" is not an address. Give one that starts with https:// or http://.`,
    );
  }
  const base = site.replace(/\/+$/, "");
  return {
    place: `at ${base}`,
    async read(table, cycle) {
      const url = `${base}/Nchs/Data/Nhanes/Public/${FIRST_YEARS[cycle]}/DataFiles/${table}_${cycle}.xpt`;
      onDownload(url);
      const bytes = await download(url);
      return bytes && parseXpt(bytes, url);
    },
  };
}

async function download(url: string): Promise<Buffer | null> {
  const failed = (what: string) => (cause?: unknown) => {
    throw new InputError(
      `${url} ${what}. Try again, or download the tables and name their folder with --from.`,
      {
        cause,
      },
    );
  };
  const signal = AbortSignal.timeout(TIMEOUT_MINUTES * 60_000);
  const response = await fetch(url, { signal }).catch(failed("could not be reached"));
  if (response.ok) return Buffer.from(await response.arrayBuffer().catch(failed("was cut short")));
  await response.body?.cancel();
  return response.status === 404 ? null : failed(`answered with HTTP ${response.status}`)();
}
