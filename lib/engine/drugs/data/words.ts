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
  macrocrystals macrocrystalline micronized cessation osmotic preservative smoking sugar
  baby home outpatient inpatient current started start continue reported takes uses high lower half double
  slow timed time extra coat buffered regimen scored divided concentrated compounded brand equivalent
  relief pain allergy sleep arthritis infant infants junior pediatric gummy gummies gelcap gelcaps chewables
  soln susp syrg disp elix supp subq oint opth ophth tbec cpdr cpep tbdp external vaginal enema wafer strip
  sprinkles taper therapy treatment trial sample samples other unknown evening afternoon noon dosage
  dipotassium disintegrate dissolving monosodium dibasic monobasic hemihydrate sesquihydrate hemifumarate
  trifenatate pivoxil axetil proxetil etexilate propanediol ethylsuccinate stearate tromethamine
  epolamine benzathine cypionate undecanoate mesilate besilate edisylate tosylate malate ethyl methyl
  medocaril marboxil subsalicylate sulfoxide hemitartrate adipate saccharin nasally topically
  rating sensor semisodium polacrilex intensol contin viscous antacid increased decreased reduced hexahydrate
  mucate polyunsaturated unspecified extract complex minerals`);

/** After one of these, a product's name goes on to its purpose or directions. */
export const REMARK_WORDS = wordSet("for as per prn by at to when if from since because take on of");

/** How generic names end: "-pine", "-pril", "-azide". */
export const GENERIC_ENDING =
  /..(?:[aeiou][b-df-hj-np-tvxz](?:ine|ide|one|ole|ate)|[aeo]l?ol|[aeo][lmpz]am|pram|pril|artan|statin|[cx]in|formin|tinib|mab|vir|fen|pion|prion|ium)$/;

/** Entries that stand for a kind of product. Their parts are many, and no rule asks about any. */
export const KINDS = new Set(["vaccine", "vitamin", "medical supply"]);

/** The whole text of a record that stands for an empty list. "No information" is not one. */
export const NO_MEDICATION =
  /^\s*no\s+(?:(?:known|current|active|home|outpatient)\s+)*(?:medications?|medicines?|meds)[\s.]*$/i;
