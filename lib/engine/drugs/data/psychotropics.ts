import type { Group } from "./group";

const AD = { modelClass: "AD", psychotropic: true } as const;
const AP = { modelClass: "AP", psychotropic: true } as const;
const MS = { modelClass: "MS", psychotropic: true } as const;
const SH = { modelClass: "SH", psychotropic: true } as const;

export const PSYCHOTROPICS: readonly Group[] = [
  {
    ...AD,
    tags: ["antidepressant", "ssri"],
    drugs: `
      fluoxetine: prozac, sarafem, selfemra, rapiflux
      fluvoxamine: luvox
      paroxetine: paxil, pexeva, brisdelle, seroxat
      sertraline: zoloft`,
  },
  {
    ...AD,
    tags: ["antidepressant", "ssri", "qt"],
    drugs: `
      citalopram: celexa
      escitalopram: lexapro, cipralex`,
  },
  {
    ...AD,
    tags: ["antidepressant", "snri"],
    drugs: `
      desvenlafaxine: pristiq, khedezla
      duloxetine: cymbalta, drizalma, irenka
      levomilnacipran: fetzima
      milnacipran: savella
      venlafaxine: effexor`,
  },
  {
    ...AD,
    // Amoxapine and maprotiline have four rings, and the tricyclics' hazards.
    tags: ["antidepressant", "tca", "qt"],
    drugs: `
      amitriptyline: elavil, endep, vanatrip
      amoxapine: asendin
      clomipramine: anafranil
      desipramine: norpramin
      dosulepin: dothiepin
      doxepin: sinequan, silenor, adapin, zonalon, prudoxin
      imipramine: tofranil
      maprotiline: ludiomil
      nortriptyline: pamelor, aventyl
      protriptyline: vivactil
      trimipramine: surmontil
      butriptyline; dibenzepin; lofepramine; melitracen; opipramol`,
  },
  {
    ...AD,
    tags: ["antidepressant", "maoi"],
    drugs: `
      isocarboxazid: marplan
      phenelzine: nardil
      selegiline: emsam, eldepryl, zelapar
      tranylcypromine: parnate
      iproniazid; moclobemide; nialamide`,
  },
  { ...AD, tags: ["antidepressant", "qt"], drugs: "trazodone: desyrel, oleptro, raldesy" },
  {
    ...AD,
    tags: ["antidepressant"],
    drugs: `
      agomelatine: valdoxan
      brexanolone: zulresso
      bupropion: wellbutrin, zyban, aplenzin, forfivo, budeprion, buproban
      esketamine: spravato
      gepirone: exxua
      mirtazapine: remeron
      nefazodone: serzone
      vilazodone: viibryd
      vortioxetine: trintellix, brintellix
      zuranolone: zurzuvae
      mianserin; reboxetine; tianeptine`,
  },
  {
    ...AP,
    tags: ["antipsychotic", "typical-antipsychotic"],
    drugs: `
      chlorprothixene: taractan
      flupentixol: flupenthixol
      fluphenazine: prolixin, permitil
      loxapine: loxitane, adasuve
      molindone: moban
      perphenazine: trilafon
      promazine: sparine
      thiothixene: navane, tiotixene
      trifluoperazine: stelazine
      triflupromazine: vesprin
      benperidol; cyamemazine; fluspirilene; penfluridol; pipamperone; pipotiazine; zuclopenthixol
      periciazine: pericyazine`,
  },
  {
    ...AP,
    tags: ["antipsychotic", "typical-antipsychotic", "qt"],
    drugs: `
      chlorpromazine: thorazine
      haloperidol: haldol
      levomepromazine: methotrimeprazine
      mesoridazine: serentil
      pimozide: orap
      sulpiride
      thioridazine: mellaril`,
  },
  {
    ...AP,
    tags: ["antipsychotic", "atypical-antipsychotic"],
    drugs: `
      aripiprazole: abilify, aristada, opipza, mezofy
      asenapine: saphris, secuado
      brexpiprazole: rexulti
      cariprazine: vraylar
      clozapine: clozaril, fazaclo, versacloz
      lumateperone: caplyta
      lurasidone: latuda
      olanzapine: zyprexa
      paliperidone: invega, erzofri
      risperidone: risperdal, perseris, uzedy, rykindo, risvan
      blonanserin; melperone; perospirone; zotepine`,
  },
  {
    ...AP,
    tags: ["antipsychotic", "atypical-antipsychotic", "qt"],
    drugs: `
      iloperidone: fanapt
      milsaperidone: bysanti
      quetiapine: seroquel
      sertindole
      ziprasidone: geodon`,
  },
  // Not tagged atypical, which would count them as cover against mania.
  { ...AP, tags: ["antipsychotic"], drugs: "xanomeline" },
  { ...AP, tags: ["antipsychotic", "qt"], drugs: "pimavanserin: nuplazid" },
  {
    // In the US these are antiemetics, so they have an antipsychotic's hazards and no model class.
    psychotropic: true,
    tags: ["antipsychotic", "typical-antipsychotic", "qt"],
    drugs: `
      droperidol: inapsine
      prochlorperazine: compazine, compro`,
  },
  { psychotropic: true, tags: ["antipsychotic", "qt"], drugs: "amisulpride: barhemsys" },
  { ...MS, drugs: "lithium: lithobid, eskalith, lithane, lithonate, lithotabs" },
  {
    ...MS,
    tags: ["anticonvulsant"],
    drugs: `
      carbamazepine: tegretol, carbatrol, equetro, epitol, carnexiv
      lamotrigine: lamictal, subvenite
      valproate: valproic acid, valproic, divalproex, depakote, depakene, depacon, stavzor, epilim`,
  },
  {
    ...SH,
    tags: ["benzodiazepine"],
    drugs: `
      alprazolam: xanax, niravam
      bromazepam
      chlordiazepoxide: librium
      clorazepate: tranxene
      estazolam: prosom
      flunitrazepam: rohypnol
      flurazepam: dalmane
      halazepam: paxipam
      lorazepam: ativan, loreev
      midazolam: versed, nayzilam, seizalam
      nitrazepam
      oxazepam: serax
      prazepam: centrax
      quazepam: doral
      remimazolam: byfavo
      temazepam: restoril
      triazolam: halcion
      brotizolam; clotiazepam; etizolam; ketazolam; loprazolam; lormetazepam; medazepam; nordazepam`,
  },
  {
    ...SH,
    tags: ["benzodiazepine", "anticonvulsant"],
    drugs: `
      clobazam: onfi, sympazan
      clonazepam: klonopin, rivotril
      diazepam: valium, diastat, valtoco, libervant`,
  },
  {
    ...SH,
    tags: ["z-drug"],
    drugs: `
      eszopiclone: lunesta
      zaleplon: sonata
      zolpidem: ambien, edluar, intermezzo, zolpimist
      zopiclone: imovane`,
  },
  {
    ...SH,
    tags: ["orexin-antagonist"],
    drugs: `
      daridorexant: quviviq
      lemborexant: dayvigo
      suvorexant: belsomra`,
  },
  {
    ...SH,
    tags: ["barbiturate"],
    drugs: `
      amobarbital: amytal
      butabarbital: butisol
      pentobarbital: nembutal
      secobarbital: seconal`,
  },
  {
    ...SH,
    tags: ["barbiturate", "anticonvulsant"],
    drugs: `
      mephobarbital: mebaral
      phenobarbital: luminal, sezaby, phenobarbitone`,
  },
  { ...SH, tags: ["serotonergic"], drugs: "buspirone: buspar, bucapsol, vanspar" },
  { ...SH, tags: ["qt"], drugs: "hydroxyzine: atarax, vistaril" },
  {
    ...SH,
    drugs: `
      chloral hydrate: somnote, noctec
      ethchlorvynol: placidyl
      clomethiazole: chlormethiazole
      glutethimide: doriden
      meprobamate: miltown, equanil
      methaqualone
      ramelteon: rozerem
      tasimelteon: hetlioz`,
  },
  {
    psychotropic: true,
    tags: ["stimulant"],
    drugs: `
      amphetamine: amfetamine, evekeo, adzenys, dyanavel
      armodafinil: nuvigil
      dexmethylphenidate: focalin
      dextroamphetamine: dexamfetamine, dexamphetamine, d amphetamine, dexedrine, dextrostat, zenzedi, procentra, xelstrym
      lisdexamfetamine: vyvanse, arynta
      methamphetamine: desoxyn
      methylphenidate: ritalin, concerta, metadate, methylin, daytrana, quillivant, quillichew, aptensio, cotempla, jornay, adhansia, relexxii
      modafinil: provigil
      pemoline: cylert
      serdexmethylphenidate
      solriamfetol: sunosi`,
  },
  {
    psychotropic: true,
    drugs: `
      acamprosate: campral
      atomoxetine: strattera
      disulfiram: antabuse
      flibanserin: addyi
      guanfacine: intuniv, tenex
      ketamine: ketalar
      lofexidine: lucemyra
      naltrexone: vivitrol, revia
      oxybate: sodium oxybate, oxybates, xyrem, xywav, lumryz
      pitolisant: wakix
      samidorphan
      varenicline: chantix, tyrvaya
      viloxazine: qelbree`,
  },
];
