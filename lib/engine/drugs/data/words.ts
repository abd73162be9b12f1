function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Names that are also salts, forms or everyday words: "losartan potassium", "intra-luminal". */
export const AMBIGUOUS = wordSet(`
  sonata intermezzo luminal versed doral soma cambia prolate asa cbd ibu allegra nikki yasmin portia camila
  calcium chromium copper iron ferrous ferric magnesium potassium selenium sodium sulfur zinc
  fiber water saline oxygen glucose dextrose prenatal needle needles syringe spacer nebulizer`);

/** Words of a product's name that name no drug. Those under four letters are never taken for one. */
export const FILLERS = wordSet(`
  acetate acid acetonide alafenamide anhydrous aspartate benzoate besylate bitartrate bromide carbonate
  chloride cilexetil citrate decanoate dihydrate dihydrochloride dimesylate dinitrate dipropionate disodium
  disoproxil enacarbil enanthate fumarate furoate gluconate glycinate hyclate hydrobromide hydrochloride
  hydroxide lactate lauroxil maleate medoxomil mesylate mofetil monohydrate mononitrate napsylate nitrate
  orotate oxalate oxide palmitate pamoate phosphate biphosphate picolinate polistirex propionate saccharate
  salt salts succinate sucrose sulfate sulphate tannate tartrate trihydrate valerate xinafoate
  aerosol ampule auto autoinjector buccal caplet caplets caps capsule capsules cartridge chew chewable coated
  concentrate cream delayed depot device disintegrating disintegration dispersible dissolve dose drop drops dry
  effervescent elixir emulsion enteric extended controlled film foam granules immediate implant infusion
  inhalant inhalation inhaler injectable injection injector intramuscular intrauterine intravenous
  irrigation liquid liqui gels long acting lotion lozenge metered mixed modified mouth mucosal multi nasal ointment
  ophthalmic oral orally otic pack packet patch piggyback pill pills powder prefilled premix pump rapid rectal
  release ring shampoo softgel solution sprinkle spray starter sterile subcutaneous sublingual supplement
  suppository suspension sustained syrup system tablet tablets tabs titration topical transdermal vaginal vial
  abuse deterrent actuat actuation adult base bedtime bottle children childrens daily days diluent each every
  extra flavor food formula free generic gram grams hour hours inert ingredients maximum meals month monthly morning needed night
  nightly once patient placebo plus product regular strength substance take taking times twice unit units
  week weekly conjugated esterified containing only medicinal
  aspart degludec detemir glargine glulisine human isophane lispro porcine protamine
  calcium magnesium potassium sodium nebulizer needle saline spacer syringe water
  macrocrystals macrocrystalline micronized cessation osmotic preservative smoking sugar`);
