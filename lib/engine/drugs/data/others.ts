import type { Group } from "./group";

/** No rule asks about these. They are listed because an unknown drug leaves the rules unchecked. */
export const OTHERS: readonly Group[] = [
  {
    drugs: `
      acetaminophen: tylenol, apap, paracetamol, mapap, ofirmev
      acetazolamide: diamox
      acyclovir: zovirax
      adalimumab: humira
      albuterol: ventolin, proair, proventil, salbutamol
      alendronate: fosamax, alendronic acid
      aliskiren: tekturna
      allopurinol: zyloprim
      amlodipine: norvasc
      amoxicillin: amoxil
      anastrozole: arimidex
      apixaban: eliquis
      apomorphine: apokyn
      aspirin: ecotrin, asa, acetylsalicylic acid, bufferin
      atenolol: tenormin
      atogepant: qulipta
      atorvastatin: lipitor
      azelastine: astelin, astepro
      azithromycin: zithromax, z pak
      baclofen: lioresal
      beclomethasone: qvar
      benzonatate: tessalon
      benztropine: cogentin
      bimatoprost: lumigan
      bisacodyl: dulcolax
      bismuth subsalicylate: pepto bismol
      botulinum toxin: botox, onabotulinumtoxina
      brimonidine: alphagan
      budesonide: pulmicort, rhinocort, entocort
      bumetanide: bumex
      calcium carbonate: tums
      canagliflozin: invokana
      cannabis: marijuana
      carisoprodol: soma
      carvedilol: coreg
      cefdinir: omnicef
      ceftriaxone: rocephin
      cephalexin: keflex
      cetirizine: zyrtec
      cholestyramine: questran
      ciprofloxacin: cipro
      clarithromycin: biaxin
      clavulanate: clavulanic acid
      clindamycin: cleocin
      clonidine: catapres, kapvay, onyda
      clopidogrel: plavix
      coenzyme q: coq, ubiquinone
      colchicine: colcrys
      cyanocobalamin: b 12, cobalamin, methylcobalamin
      cyclobenzaprine: flexeril, amrix
      cyclosporine: restasis, neoral
      dabigatran: pradaxa
      dapagliflozin: farxiga
      denosumab: prolia
      desiccated thyroid: thyroid desiccated, armour thyroid, np thyroid
      desloratadine: clarinex
      deutetrabenazine: austedo
      dexamethasone: decadron
      dexlansoprazole: dexilant
      dexmedetomidine: precedex, igalmi
      dicyclomine: bentyl
      digoxin: lanoxin
      diltiazem: cardizem, cartia, tiazac
      diphenhydramine: benadryl, zzzquil, banophen
      docusate: colace
      donepezil: aricept
      doxazosin: cardura
      doxycycline: vibramycin
      doxylamine: unisom
      dronabinol: marinol
      dulaglutide: trulicity
      dupilumab: dupixent
      dutasteride: avodart
      empagliflozin: jardiance
      enoxaparin: lovenox
      epinephrine: epipen, auvi q
      epoetin: epogen, procrit
      erenumab: aimovig
      ergocalciferol: drisdol
      esomeprazole: nexium
      estradiol: estrace, vivelle, climara, vagifem
      estrogens: estrogen, premarin
      etanercept: enbrel
      etonogestrel: nexplanon, implanon
      evolocumab: repatha
      exenatide: byetta, bydureon
      ezetimibe: zetia
      famotidine: pepcid
      fenofibrate: tricor, fenofibric acid, trilipix
      ferrous sulfate: feosol
      fexofenadine: allegra
      finasteride: proscar, propecia
      fluconazole: diflucan
      fluticasone: flonase, flovent, arnuity
      folic acid: folate, folvite
      fremanezumab: ajovy
      furosemide: lasix
      galantamine: razadyne
      galcanezumab: emgality
      gemfibrozil: lopid
      glimepiride: amaryl
      glipizide: glucotrol
      glucagon: baqsimi, gvoke
      glucose: dextrose
      glyburide: glibenclamide, diabeta
      guaifenesin: mucinex
      hydrocortisone: cortef
      hydroxychloroquine: plaquenil
      hyoscyamine: levsin
      ibandronate: boniva
      icosapent: vascepa
      insulin: lantus, basaglar, toujeo, semglee, levemir, tresiba, humalog, novolog, admelog, apidra, fiasp, lyumjev, humulin, novolin
      ipratropium: atrovent
      isosorbide: imdur, isordil
      isotretinoin: accutane
      lansoprazole: prevacid
      latanoprost: xalatan
      letrozole: femara
      leuprolide: lupron
      levalbuterol: xopenex
      levocetirizine: xyzal
      levofloxacin: levaquin
      levomefolate: deplin, methylfolate
      levonorgestrel: mirena, kyleena, liletta, skyla
      levothyroxine: synthroid, levoxyl, unithroid, euthyrox, tirosint, thyroxine
      lidocaine: lidoderm, xylocaine
      linaclotide: linzess
      linagliptin: tradjenta
      liothyronine: cytomel
      liraglutide: victoza, saxenda
      loperamide: imodium
      loratadine: claritin
      lovastatin: mevacor
      magnesium hydroxide: milk of magnesia
      meclizine: antivert
      medroxyprogesterone: provera
      memantine: namenda
      mesalamine: lialda, asacol, pentasa, apriso
      metaxalone: skelaxin
      metformin: glucophage, glumetza, fortamet
      methenamine: hiprex, methenam
      methimazole: tapazole
      methocarbamol: robaxin
      methotrexate: trexall
      methylnaltrexone: relistor
      methylprednisolone: medrol
      metoclopramide: reglan
      metoprolol: lopressor, toprol
      metronidazole: flagyl
      mirabegron: myrbetriq
      mometasone: nasonex, asmanex, elocon
      montelukast: singulair
      mupirocin: bactroban
      mycophenolate: cellcept, mycophenolic acid, myfortic
      naloxegol: movantik
      naloxone: narcan, kloxxado
      nebivolol: bystolic
      niacin: niaspan
      nicotine: nicoderm, nicorette, nicotrol
      nifedipine: procardia, adalat
      nitrofurantoin: macrobid, macrodantin
      nitroglycerin: nitrostat
      norethindrone: camila, errin, jolivette, aygestin, micronor
      ocular lubricant: artificial tears, systane, carboxymethylcellulose
      olopatadine: pataday, patanol
      omega 3: fish oil, lovaza
      omeprazole: prilosec
      ondansetron: zofran
      oseltamivir: tamiflu
      oxybutynin: ditropan
      pancrelipase: creon, zenpep
      pantoprazole: protonix
      penicillin: bicillin, pcn
      phenazopyridine: pyridium
      pioglitazone: actos
      polyethylene glycol: miralax, golytely, glycolax, peg 3350
      potassium chloride: klor con, k dur, kcl, k tab
      pramipexole: mirapex
      pravastatin: pravachol
      prazosin: minipress
      prednisone: deltasone
      progesterone: prometrium
      promethazine: phenergan
      propranolol: inderal
      pseudoephedrine: sudafed
      psyllium: metamucil
      rabeprazole: aciphex
      raloxifene: evista
      ranitidine: zantac
      ranolazine: ranexa
      rifaximin: xifaxan
      rimegepant: nurtec
      risedronate: actonel
      rivaroxaban: xarelto
      rivastigmine: exelon
      rizatriptan: maxalt
      ropinirole: requip
      rosiglitazone: avandia
      rosuvastatin: crestor
      rotigotine: neupro
      salmeterol: serevent
      semaglutide: ozempic, wegovy, rybelsus
      senna: sennosides, senokot
      sevelamer: renvela
      sildenafil: viagra, revatio
      simvastatin: zocor
      sitagliptin: januvia
      sodium chloride: saline
      solifenacin: vesicare
      spironolactone: aldactone
      sucralfate: carafate
      sumatriptan: imitrex
      suzetrigine: journavx
      tacrolimus: prograf
      tadalafil: cialis
      tamsulosin: flomax
      terazosin: hytrin
      terbinafine: lamisil
      testosterone: androgel
      tetrabenazine: xenazine
      ticagrelor: brilinta
      timolol: timoptic
      tiotropium: spiriva
      tirzepatide: mounjaro, zepbound
      tizanidine: zanaflex
      tolterodine: detrol
      torsemide: demadex
      travoprost: travatan
      tretinoin: retin a
      triamcinolone: kenalog, nasacort
      trihexyphenidyl: artane
      ubrogepant: ubrelvy
      umeclidinium: incruse
      valacyclovir: valtrex
      valbenazine: ingrezza
      verapamil: calan, verelan
      warfarin: coumadin, jantoven`,
  },
  {
    drugs: `
      abacavir; abiraterone; acarbose; acebutolol; acetic acid; acetylcysteine; acitretin; aclidinium
      adapalene; adefovir; albendazole; alclometasone; alfuzosin; alirocumab; almotriptan; alogliptin
      alteplase; aluminum chloride; amantadine; amiloride; aminophylline; ammonium lactate; ampicillin
      anagrelide; antipyrine; apremilast; aprepitant; arformoterol; ascorbic acid; atazanavir; atovaquone
      atropine; azathioprine; azelaic acid; aztreonam; bacitracin; balsalazide; belladonna; benzocaine
      benzoyl peroxide; bepotastine; besifloxacin; betamethasone; betaxolol; bethanechol; bicalutamide
      bictegravir; biotin; bisoprolol; bosentan; brinzolamide; bromfenac; bromocriptine; brompheniramine
      bupivacaine; cabergoline; cabotegravir; caffeine; calcipotriene; calcitonin; calcitriol
      calcium acetate; camphor; capecitabine; capsaicin; carbetapentane; carbidopa; carbinoxamine
      carboplatin; cefaclor; cefadroxil; cefazolin; cefepime; cefixime; cefpodoxime; cefprozil; ceftibuten
      cefuroxime; cevimeline; chlorhexidine; chloroquine; chlorpheniramine; chlorpropamide; chlorzoxazone
      cholecalciferol; chondroitin; ciclesonide; ciclopirox; cilostazol; cimetidine; cinacalcet; cinnarizine
      cisplatin; citric acid; clemastine; clidinium; clobetasol; clomiphene; clotrimazole; cobicistat
      colesevelam; colestipol; collagenase; cortisone; cromolyn; cyclophosphamide; cyproheptadine
      dalteparin; dantrolene; dapsone; darbepoetin; darifenacin; darunavir; dasatinib; desmopressin
      desogestrel; desonide; desoximetasone; dexbrompheniramine; dexchlorpheniramine; dichloralphenazone
      dicloxacillin; didanosine; dienogest; difluprednate; dihydroergotamine; dimenhydrinate; diphenoxylate
      dipyridamole; docetaxel; dolutegravir; domperidone; dorzolamide; doxorubicin; drospirenone; dyphylline
      econazole; edoxaban; efavirenz; eletriptan; emtricitabine; entacapone; entecavir; ephedrine
      epinastine; eplerenone; ergotamine; ertugliflozin; erythromycin; estriol; estrone; estropipate
      ethacrynic acid; ethambutol; ethinyl estradiol; ethynodiol; etoposide; etravirine; exemestane
      famciclovir; febuxostat; felodipine; fesoterodine; filgrastim; finerenone; flecainide; fludrocortisone
      flumazenil; flunisolide; fluocinolone; fluocinonide; fluoride; fluorometholone; fluorouracil
      fluvastatin; fondaparinux; formoterol; fosamprenavir; fosfomycin; frovatriptan; gatifloxacin
      gentamicin; glatiramer; glucosamine; glycopyrrolate; goserelin; granisetron; griseofulvin
      guaiacolsulfonate; halobetasol; heparin; homatropine; hyaluronate; hydralazine; hydroquinone
      hydroxyurea; imatinib; imiquimod; infliximab; inositol; interferon; isoflurane; isometheptene
      isoniazid; isradipine; itraconazole; ivabradine; ivermectin; ketoconazole; ketotifen; labetalol
      lactic acid; lactobacillus; lactulose; lamivudine; lanthanum; lecanemab; leflunomide; leucovorin
      levobunolol; levocarnitine; levodopa; lopinavir; loteprednol; lubiprostone; magnesium oxide
      mefloquine; megestrol; melatonin; menthol; mercaptopurine; meropenem; metaproterenol; methazolamide
      methscopolamine; methyl salicylate; methyldopa; methyltestosterone; metipranolol; mexiletine
      miconazole; midodrine; mifepristone; miglitol; minocycline; minoxidil; misoprostol; moxifloxacin
      nadolol; naftifine; nalmefene; naphazoline; naratriptan; natalizumab; nateglinide; neomycin; nepafenac
      nevirapine; nicardipine; nimodipine; nirmatrelvir; nisoldipine; nitrous oxide; nizatidine
      norelgestromin; norepinephrine; norgestimate; norgestrel; nystatin; octreotide; ofloxacin; olodaterol
      omalizumab; orlistat; orphenadrine; oxaliplatin; oxygen; oxymetazoline; paclitaxel; palonosetron
      paricalcitol; pegfilgrastim; peginterferon; pembrolizumab; penciclovir; pentosan polysulfate
      pentoxifylline; pergolide; permethrin; pheniramine; phenyl salicylate; phenylephrine
      phenylpropanolamine; phenyltoloxamine; phytonadione; pilocarpine; pimecrolimus; pindolol; piperacillin
      pirbuterol; pitavastatin; polymyxin b; potassium citrate; povidone iodine; pramlintide; pramoxine
      prasugrel; prednisolone; prilocaine; probenecid; proguanil; propafenone; propofol; propylthiouracil
      pyridostigmine; pyridoxine; pyrilamine; quinine; raltegravir; remdesivir; repaglinide; reserpine
      ribavirin; riboflavin; rifabutin; rifampin; rilpivirine; risankizumab; ritonavir; rituximab
      rocuronium; roflumilast; ropivacaine; sacubitril; salicylamide; salicylic acid; saxagliptin
      scopolamine; secukinumab; sevoflurane; silodosin; silver sulfadiazine; simethicone; sirolimus
      sodium bicarbonate; sofosbuvir; somatropin; sorafenib; sulbactam; sulfacetamide; sulfamethoxazole
      sulfasalazine; tacrine; tafluprost; tamoxifen; tazarotene; tazobactam; tegaserod; telithromycin
      tenofovir; terbutaline; terconazole; teriparatide; tetracaine; tetracycline; tetrahydrozoline
      theophylline; thiamine; ticlopidine; tobramycin; tofacitinib; tolnaftate; tranexamic acid; trastuzumab
      triamterene; trimethobenzamide; trimethoprim; triprolidine; trospium; turmeric; ulipristal
      upadacitinib; urea; ursodiol; ustekinumab; valerian; valganciclovir; vancomycin; vardenafil; vibegron
      vilanterol; voriconazole; zafirlukast; zidovudine; zoledronic acid; zolmitriptan`,
  },
  {
    drugs: `
      calcium; chromium; copper; iron: ferrous, ferric; magnesium; potassium; selenium; sodium; sulfur; zinc
      fiber; probiotic: probiotics; water
      medical supply: test strip, test strips, lancet, lancets, pen needle, pen needles, glucometer, glucose meter, glucose monitor, glucose sensor, insulin syringe, onetouch, accu chek, freestyle libre, dexcom, omnipod, aerochamber, alcohol swabs, alcohol prep, compression stockings, cpap, needle, needles, syringe, spacer, nebulizer
      vaccine: vaccines, toxoid, tdap, boostrix, adacel, shingrix, prevnar, pneumovax, gardasil, fluzone, fluarix, flublok, fluad, flucelvax, afluria, comirnaty, spikevax, arexvy, abrysvo, engerix, havrix
      vitamin: vitamins, vit, multivitamin, multivitamins, prenatal, centrum`,
  },
];
