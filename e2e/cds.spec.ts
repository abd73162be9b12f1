import { expect, test } from "@playwright/test";
import Sqlite from "better-sqlite3";
import { today } from "../cli/today";
import { syntheticPatients } from "../demo/patients";
import { startSite } from "./site";

test.describe.configure({ mode: "default" });

for (const mode of ["standard", "epic", "cerner"]) {
  test.describe(`CDS Hooks through the built app, ${mode} mode`, () => {
    let site;
    test.beforeAll(async () => {
      const connection = ({ cdsHooks, codeMap }) => ({ cdsHooks, codeMap });
      site = await startSite({ mode, resources: syntheticPatients(today()), connection });
    });
    test.afterAll(() => site.close());

    const summaries = async (patientId, drug) => {
      const response = await fetch(await site.ehr.cds.prepare(patientId, drug));
      expect(response.status).toBe(200);
      expect(response.headers.get("cache-control")).toBe("no-store");
      return (await response.json()).cards.map(({ summary }) => summary);
    };

    test("a card needs a positive item 9 or this patient's conflict", async () => {
      expect(await summaries("self-harm")).toEqual([expect.stringContaining("Assess suicide risk")]);
      expect(await summaries("well")).toEqual([]);
      expect(await summaries("too-few", "sertraline")).toEqual([]);
      expect(await summaries("well", "sertraline")).toEqual([]);
      expect(await summaries("responding", "Zoloft 100 mg")).toEqual([]);
      expect(await summaries("self-harm", "sertraline")).toEqual([expect.stringContaining("under 25")]);
      expect(await summaries("not-responding", "bupropion")).toEqual([
        expect.stringContaining("seizures"),
        expect.stringContaining("Overlaps with venlafaxine"),
      ]);
    });

    test("a failed search is no empty list of cards", async () => {
      expect(await site.ehr.cds.ask("failed-search")).toEqual({ kind: "lacked-data" });
    });

    if (mode !== "standard") return;

    test("a call is logged, and can't be replayed, even after a restart", async () => {
      const request = await site.ehr.cds.prepare("bipolar");
      const replay = request.clone();
      expect((await fetch(request)).status).toBe(200);
      await site.crashAndRestart();
      const refused = await fetch(replay);
      expect([refused.status, await refused.text()]).toEqual([401, expect.stringContaining("jti")]);

      const database = new Sqlite(site.database, { readonly: true });
      const rows = (table) => database.prepare(`select * from ${table} where patient_id = 'bipolar'`).all();
      const user_id = expect.stringMatching(/^Practitioner\//);
      expect(rows("access_log")).toMatchObject([{ user_id }]);
      expect(rows("assessments")).toMatchObject([{ user_id, channel: "cds-hooks" }]);
      database.close();
      expect(site.output()).not.toContain("bipolar");
    });

    test("discovery needs a JWT, and a body has a limit", async () => {
      expect((await fetch(`${site.appUrl}/cds-services`)).status).toBe(401);
      const request = await site.ehr.cds.prepare("well");
      expect((await fetch(request, { body: " ".repeat(33 * 2 ** 20) })).status).toBe(413);
    });

    test("a call may be streamed without a length", async () => {
      const request = await site.ehr.cds.prepare("self-harm");
      const body = new Blob([await request.clone().text()]).stream();
      expect((await (await fetch(request, { body, duplex: "half" })).json()).cards).toHaveLength(1);
    });
  });
}
