import type { Group } from "./group";

/** Drugs outside psychiatry that a safety rule asks about. */
export const INTERACTING: readonly Group[] = [
  {
    tags: ["opioid"],
    drugs: `
      alfentanil: alfenta
      benzhydrocodone
      buprenorphine: subutex, butrans, belbuca, sublocade, brixadi, buprenex, probuphine
      butorphanol: stadol
      codeine
      dihydrocodeine
      fentanyl: duragesic, actiq, fentora, subsys, abstral, lazanda, sublimaze, ionsys, onsolis
      hydrocodone: hysingla, zohydro
      hydromorphone: dilaudid, exalgo
      levorphanol: levo dromoran
      morphine: ms contin, kadian, avinza, roxanol, oramorph, msir, duramorph, infumorph, arymo, morphabond, mitigo
      nalbuphine: nubain
      oliceridine: olinvyk
      opium: paregoric
      oxycodone: oxycontin, roxicodone, xtampza, oxaydo, roxybond, oxyir, oxecta
      oxymorphone: opana
      pentazocine: talwin
      propoxyphene: darvon, dextropropoxyphene
      remifentanil: ultiva
      sufentanil: sufenta, dsuvia`,
  },
  {
    tags: ["opioid", "serotonergic"],
    drugs: `
      meperidine: demerol, pethidine
      tapentadol: nucynta
      tramadol: ultram, conzip, qdolo, ryzolt, rybix`,
  },
  { tags: ["opioid", "serotonergic", "qt"], drugs: "methadone: dolophine, methadose" },
  { tags: ["serotonergic"], drugs: "dextromethorphan: delsym; sibutramine: meridia" },
  {
    psychotropic: true,
    tags: ["serotonergic"],
    drugs: `
      hydroxytryptophan: htp, oxitriptan
      st john's wort: st johns wort, saint john's wort, saint johns wort, hypericum
      tryptophan`,
  },
  {
    tags: ["maoi"],
    drugs: `
      linezolid: zyvox
      methylene blue: provayblue, methylthioninium, m blue, mblue
      procarbazine: matulane
      rasagiline: azilect
      safinamide: xadago`,
  },
  {
    tags: ["anticonvulsant", "gabapentinoid"],
    drugs: `
      gabapentin: neurontin, gralise, horizant, gabarone
      pregabalin: lyrica`,
  },
  { tags: ["anticonvulsant", "barbiturate"], drugs: "primidone: mysoline" },
  {
    tags: ["barbiturate"],
    drugs: `
      butalbital
      methohexital: brevital`,
  },
  {
    tags: ["anticonvulsant"],
    drugs: `
      brivaracetam: briviact
      cannabidiol: epidiolex, cbd
      cenobamate: xcopri
      eslicarbazepine: aptiom
      ethosuximide: zarontin
      ethotoin: peganone
      ezogabine: potiga
      felbamate: felbatol
      fosphenytoin: cerebyx
      ganaxolone: ztalmy
      lacosamide: vimpat, motpoly
      levetiracetam: keppra, spritam, roweepra, elepsia
      methsuximide: celontin
      oxcarbazepine: trileptal, oxtellar
      perampanel: fycompa
      phenytoin: dilantin, phenytek
      rufinamide: banzel
      stiripentol: diacomit
      tiagabine: gabitril
      topiramate: topamax, trokendi, qudexy, eprontia, topiragen
      vigabatrin: sabril, vigadrone
      zonisamide: zonegran, zonisade`,
  },
  { tags: ["anticonvulsant", "serotonergic"], drugs: "fenfluramine: fintepla, pondimin" },
  {
    tags: ["stimulant"],
    drugs: `
      benzphetamine: didrex
      diethylpropion: tenuate
      mazindol: sanorex
      phendimetrazine: bontril
      phentermine: adipex, lomaira`,
  },
  {
    // Antiarrhythmics whose labels warn of torsades de pointes.
    tags: ["qt"],
    drugs: `
      amiodarone: cordarone, pacerone, nexterone
      disopyramide: norpace
      dofetilide: tikosyn
      dronedarone: multaq
      ibutilide: corvert
      procainamide
      quinidine
      sotalol: betapace, sorine, sotylize`,
  },
  {
    // Aspirin is left out: it does not raise lithium levels as these do.
    tags: ["nsaid"],
    drugs: `
      aceclofenac
      celecoxib: celebrex, elyxyb
      diclofenac: voltaren, cataflam, cambia, zipsor, zorvolex, pennsaid, flector, solaraze, lofena, licart
      diflunisal: dolobid
      etodolac: lodine
      etoricoxib
      fenoprofen: nalfon
      flurbiprofen: ansaid, ocufen
      ibuprofen: advil, motrin, ibu, caldolor, nuprin
      indomethacin: indocin, tivorbex, indometacin
      ketoprofen: orudis, oruvail
      ketorolac: toradol, sprix, acular, acuvail
      meclofenamate
      mefenamic acid: ponstel
      meloxicam: mobic, vivlodex, anjeso, qmiiz
      nabumetone: relafen
      naproxen: aleve, naprosyn, anaprox, naprelan
      nimesulide
      oxaprozin: daypro
      phenylbutazone
      piroxicam: feldene
      rofecoxib: vioxx
      salsalate: disalcid
      sulindac: clinoril
      tiaprofenic acid
      tolmetin: tolectin
      valdecoxib: bextra`,
  },
  {
    tags: ["ace-inhibitor"],
    drugs: `
      benazepril: lotensin
      captopril: capoten
      cilazapril
      enalapril: vasotec, epaned, enalaprilat
      fosinopril: monopril
      lisinopril: zestril, prinivil, qbrelis
      moexipril: univasc
      perindopril: aceon
      quinapril: accupril
      ramipril: altace
      trandolapril: mavik`,
  },
  {
    tags: ["arb"],
    drugs: `
      azilsartan: edarbi
      candesartan: atacand
      eprosartan: teveten
      irbesartan: avapro
      losartan: cozaar, arbli
      olmesartan: benicar
      sparsentan: filspari
      telmisartan: micardis
      valsartan: diovan`,
  },
  {
    tags: ["thiazide"],
    drugs: `
      bendroflumethiazide
      chlorothiazide: diuril
      chlorthalidone: thalitone, hygroton, hemiclor, chlortalidone
      hydrochlorothiazide: hctz, hct, microzide, hydrodiuril, esidrix, inzirqo
      hydroflumethiazide
      indapamide: lozol
      methyclothiazide: enduron
      metolazone: zaroxolyn
      polythiazide
      trichlormethiazide`,
  },
];
