import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { COMBINATIONS } from "./data/combinations";
import { INTERACTING } from "./data/interacting";
import { PSYCHOTROPICS } from "./data/psychotropics";
import rxnorm from "./data/rxnorm.json";
import { identifyDrug, ingredient, reconcile } from "./dictionary";

function read(text, codes) {
  const { ingredients, identified } = identifyDrug({ text, codes });
  return [ingredients.toSorted().join(" + "), identified];
}

describe("names", () => {
  test.each([
    ["buPROPion XL (WELLBUTRIN XL) 150 MG 24 hr tablet", "bupropion"],
    ["24 HR venlafaxine 75 MG Extended Release Oral Capsule [Effexor]", "venlafaxine"],
    ["DESVENLAFAXINE", "desvenlafaxine"],
    ["escitalopram oxalate 10mg", "escitalopram"],
    ["citalopram20mg", "citalopram"],
    ["apomorphine 10 MG/ML Injectable Solution", "apomorphine"],
    ["dextroamphetamine sulfate 5 MG Oral Tablet", "dextroamphetamine"],
    ["amphetamine-dextroamphetamine XR (ADDERALL XR) 30 MG", "amphetamine + dextroamphetamine"],
    ["divalproex sodium 500 mg oral delayed-release tablet", "valproate"],
    ["VALPROIC ACID", "valproate"],
    ["sodium valproate", "valproate"],
    ["losartan potassium 50 MG", "losartan"],
    ["potassium chloride (KLOR-CON M20) 20 MEQ CR tablet", "potassium chloride"],
    ["Invega Sustenna 156 mg/mL intramuscular suspension, extended release", "paliperidone"],
    ["1 ML paliperidone palmitate 156 MG/ML Prefilled Syringe", "paliperidone"],
    ["St. John’s Wort 300 mg", "st john's wort"],
    ["Symbyax", "fluoxetine + olanzapine"],
    ["Auvelity 45-105 mg", "bupropion + dextromethorphan"],
    ["Lybalvi", "olanzapine + samidorphan"],
    ["Limbitrol DS", "amitriptyline + chlordiazepoxide"],
    ["Librax", "chlordiazepoxide + clidinium"],
    ["Contrave", "bupropion + naltrexone"],
    ["Percocet 5/325", "acetaminophen + oxycodone"],
    ["Suboxone 8 mg-2 mg sublingual film", "buprenorphine + naloxone"],
    ["Zestoretic", "hydrochlorothiazide + lisinopril"],
    ["Diovan HCT", "hydrochlorothiazide + valsartan"],
    ["Tylenol #3", "acetaminophen + codeine"],
    ["Tylenol 2 tablets", "acetaminophen"],
    ["Mucinex-DM", "dextromethorphan + guaifenesin"],
    ["metformin for DM", "metformin"],
    ["sertraline 50 mg - patient reported", "sertraline"],
    ["Sonata 10 mg", "zaleplon"],
    ["trazodone for insomnia", "trazodone"],
    ["sertraline 50 mg tablet routine refill", "sertraline"],
    ["Foobrand (sertraline) 50 mg", "sertraline"],
    ["LITHIUM CARB ER 450MG TB", "lithium"],
    ["baby aspirin", "aspirin"],
    ["Zyprexa Zydis 5 mg", "olanzapine"],
    ["measles-mumps-rubella vaccine", "vaccine"],
    ["multivitamin with minerals tablet", "vitamin"],
    ["multivitamin-minerals (CENTRUM) tablet", "vitamin"],
    ["OneTouch Ultra test strips", "medical supply"],
  ])("%s is %s", (text, ingredients) => expect(read(text)).toEqual([ingredients, true]));

  test.each([
    "",
    "Little Pink Pill for water retention",
    "Moonlight Sonata",
    "intra-luminal",
    "well versed",
    "foozepam sodium 5 mg prefilled syringe",
    "potassium foozepate",
    "lithiumfoo",
    "caffeine-free",
    "constructor",
    "No information about medications",
    "No current medications except Zorblax",
  ])("%j is not identified", (text) => expect(read(text)[1]).toBe(false));

  test.each([
    ["lisinopril-foozide 10-12.5 mg", "lisinopril"],
    ["lisinopril foozide", "lisinopril"],
    ["zorblax sertraline 50 mg", "sertraline"],
    ["lisinopril 10 mg foozide 12.5 mg", "lisinopril"],
    ["Zoloft foozepam", "sertraline"],
    ["olanzapine fluoxetene 6-25 mg", "olanzapine"],
    ["FOOZIDE; LISINOPRIL", "lisinopril"],
    ["lisinopril 10 MG / foozide 5 MG Oral Tablet", "lisinopril"],
    ["lisinopril 10 mg and foozide", "lisinopril"],
    ["foozepam 10 mg in sodium chloride 0.9% 100 mL", "sodium chloride"],
    ["foozepam with vitamin D", "vitamin"],
  ])("%s has an unknown part", (text, known) => expect(read(text)).toEqual([known, false]));

  test.each(["No current medications", "No known medications", "NO HOME MEDS.", " no medication "])(
    "%j names no drug, and leaves none unknown",
    (text) => {
      const readings = [identifyDrug({ codes: [] }), identifyDrug({ text })];
      expect(reconcile(readings)).toEqual({ ingredients: [], identified: true });
      expect(read(text, ["197889"])).toEqual(["lithium", true]);
    },
  );

  test("a drug is found among any other words", () => {
    const noise = fc.string().filter((text) => !/free/i.test(text));
    const found = (before, after) =>
      identifyDrug({ text: `${before} LiThIuM ${after}` }).ingredients.includes("lithium");
    fc.assert(fc.property(noise, noise, found), { seed: 1 });
  });
});

describe("codes", () => {
  test.each([
    ["36437", "sertraline"],
    ["82728", "sertraline"],
    ["197889", "lithium"],
    ["1099870", "valproate"],
    ["40254", "valproate"],
    ["115698", "ziprasidone"],
    ["1040027", "lurasidone"],
    ["208161", "sertraline"],
    ["190376", "linezolid"],
    ["198014", "naproxen"],
    ["161", "acetaminophen"],
    ["1927610", "amphetamine + dextroamphetamine"],
    ["403969", "fluoxetine + olanzapine"],
    ["1010604", "buprenorphine + naloxone"],
  ])("%s is %s", (code, ingredients) => expect(read("", ["0", code])).toEqual([ingredients, true]));

  test("an unknown code leaves the name to decide", () => {
    expect(read("Zoloft", ["0"])).toEqual(["sertraline", true]);
    expect(read("", ["0"])).toEqual(["", false]);
  });

  test("a code and a name that disagree both count", () => {
    expect(read("Zoloft", ["197889"])).toEqual(["lithium + sertraline", true]);
  });

  test("one ingredient's code does not explain an unknown part, but the product's does", () => {
    expect(read("lisinopril-foozide", ["29046"])).toEqual(["lisinopril", false]);
    expect(read("lisinopril-hydrochl", ["197885"])).toEqual(["hydrochlorothiazide + lisinopril", true]);
  });
});

describe("tables", () => {
  test("every mixture is made of known ingredients", () => {
    const mixtures = [...COMBINATIONS.match(/[^\n:]+(?=:)/g), ...Object.keys(rxnorm.codes)];
    const names = mixtures.flatMap((mixture) => mixture.trim().split(" + "));
    expect(names.filter((name) => !ingredient(name))).toEqual([]);
  });

  test("every psychotropic and every tagged drug has a code, but for those named", () => {
    const notSoldInTheUs =
      "agomelatine, blonanserin, etizolam, loprazolam, melitracen, perospirone, tiaprofenic acid";
    const inNoSource = `amisulpride, benzhydrocodone, brexanolone, chloral hydrate, daridorexant, ganaxolone, gepirone,
      lemborexant, mefenamic acid, milsaperidone, oliceridine, remimazolam, safinamide, serdexmethylphenidate,
      solriamfetol, sparsentan, stiripentol`;
    const onlyInMixtures = ["samidorphan"];
    const uncoded = [...PSYCHOTROPICS, ...INTERACTING]
      .flatMap(({ drugs }) => drugs.trim().split(/\s*[;\n]\s*/))
      .map((entry) => entry.split(":")[0])
      .filter((name) => !(name in rxnorm.codes));
    const named = [...`${notSoldInTheUs}, ${inNoSource}`.split(/,\s+/), ...onlyInMixtures];
    expect(uncoded.toSorted()).toEqual(named.toSorted());
  });

  test("no code is listed twice", () => {
    const codes = Object.values(rxnorm.codes).flatMap((line) => line.split(" "));
    expect(new Set(codes).size).toBe(codes.length);
  });

  test.each([
    ["amitriptyline", "AD", ["antidepressant", "tca", "qt"]],
    ["trazodone", "AD", ["antidepressant", "qt"]],
    ["prochlorperazine", null, ["antipsychotic", "typical-antipsychotic", "qt"]],
    ["lithium", "MS", []],
    ["topiramate", null, ["anticonvulsant"]],
    ["buspirone", "SH", ["serotonergic"]],
    ["hydroxyzine", "SH", ["qt"]],
    ["linezolid", null, ["maoi"]],
    ["tramadol", null, ["opioid", "serotonergic"]],
    ["aspirin", null, []],
  ])("%s has class %s", (name, modelClass, tags) =>
    expect(ingredient(name)).toMatchObject({ modelClass, tags }),
  );
});
