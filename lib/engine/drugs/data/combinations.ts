/** A line for each mixture: `ingredient + ingredient: brand, brand`. */
export const COMBINATIONS = `
  acetaminophen + aspirin + caffeine: excedrin
  acetaminophen + benzhydrocodone: apadaz
  acetaminophen + butalbital: bupap, allzital, phrenilin, tencon
  acetaminophen + butalbital + caffeine: fioricet, esgic, zebutal
  acetaminophen + caffeine + dihydrocodeine: trezix
  acetaminophen + codeine: tylenol #2, tylenol #3, tylenol #4, tylenol 3, tylenol no 2, tylenol no 3, tylenol no 4
  acetaminophen + dextromethorphan + doxylamine: nyquil
  acetaminophen + dextromethorphan + phenylephrine: dayquil
  acetaminophen + dichloralphenazone + isometheptene: midrin
  acetaminophen + diphenhydramine: tylenol pm
  acetaminophen + hydrocodone: norco, vicodin, lortab, lorcet, xodol, hycet, zamicet
  acetaminophen + ibuprofen: combogesic
  acetaminophen + oxycodone: percocet, endocet, roxicet, primlev, nalocet, prolate, tylox, xartemis
  acetaminophen + propoxyphene: darvocet
  acetaminophen + tramadol: ultracet
  albuterol + budesonide: airsupra
  albuterol + ipratropium: combivent, duoneb
  aliskiren + hydrochlorothiazide: tekturna hct
  amiloride + hydrochlorothiazide: moduretic
  amitriptyline + chlordiazepoxide: limbitrol
  amitriptyline + perphenazine: triavil, etrafon
  amlodipine + atorvastatin: caduet
  amlodipine + benazepril: lotrel
  amlodipine + celecoxib: consensi
  amlodipine + hydrochlorothiazide + olmesartan: tribenzor
  amlodipine + olmesartan: azor
  amlodipine + perindopril: prestalia
  amlodipine + telmisartan: twynsta
  amlodipine + valsartan: exforge
  amoxicillin + clavulanate: augmentin
  amphetamine + dextroamphetamine: adderall, mydayis, amphetamine salts, amphetamine salt combo
  aspirin + butalbital + caffeine: fiorinal
  aspirin + butalbital + caffeine + codeine: ascomp
  aspirin + dipyridamole: aggrenox
  aspirin + meprobamate: equagesic
  aspirin + oxycodone: percodan, endodan
  atenolol + chlorthalidone: tenoretic
  atropine + diphenoxylate: lomotil
  atropine + hyoscyamine + phenobarbital + scopolamine: donnatal
  azelastine + fluticasone: dymista
  azilsartan + chlorthalidone: edarbyclor
  bacitracin + neomycin + polymyxin b: neosporin
  bendroflumethiazide + nadolol: corzide
  betamethasone + clotrimazole: lotrisone
  bictegravir + emtricitabine + tenofovir: biktarvy
  bisoprolol + hydrochlorothiazide: ziac
  brimonidine + timolol: combigan
  brompheniramine + dextromethorphan + pseudoephedrine: bromfed dm
  budesonide + formoterol: symbicort, breyna
  budesonide + formoterol + glycopyrrolate: breztri
  buprenorphine + naloxone: suboxone, zubsolv, bunavail, cassipa
  bupropion + dextromethorphan: auvelity
  bupropion + naltrexone: contrave
  captopril + hydrochlorothiazide: capozide
  carbidopa + levodopa: sinemet, rytary, crexont, duopa
  celecoxib + tramadol: seglentis
  chlordiazepoxide + clidinium: librax
  chlorpheniramine + codeine: tuzistra, tuxarin
  chlorpheniramine + hydrocodone: tussionex, tussicaps
  ciprofloxacin + dexamethasone: ciprodex
  codeine + guaifenesin: cheratussin, robitussin ac, virtussin, guaiatussin, guaifenesin ac
  dapagliflozin + metformin: xigduo
  dexamethasone + tobramycin: tobradex
  dexmethylphenidate + serdexmethylphenidate: azstarys
  dextromethorphan + guaifenesin: mucinex dm, robitussin dm, guaifenesin dm, tussin dm, dm guaifenesin
  dextromethorphan + promethazine: promethazine dm, phenergan dm
  dextromethorphan + quinidine: nuedexta
  diclofenac + misoprostol: arthrotec
  diphenhydramine + ibuprofen: advil pm, motrin pm
  diphenhydramine + naproxen: aleve pm
  donepezil + memantine: namzaric
  dorzolamide + timolol: cosopt
  doxylamine + pyridoxine: diclegis, bonjesta
  drospirenone + ethinyl estradiol: yaz, yasmin, ocella, nikki, loryna, syeda, gianvi
  desogestrel + ethinyl estradiol: apri, kariva, isibloom, enskyce, mircette
  empagliflozin + metformin: synjardy
  emtricitabine + tenofovir: truvada, descovy
  enalapril + hydrochlorothiazide: vaseretic
  esomeprazole + naproxen: vimovo
  estradiol + dienogest: natazia
  ethinyl estradiol + etonogestrel: nuvaring, eluryng
  ethinyl estradiol + levonorgestrel: seasonique, seasonale, aviane, vienva, levora, lutera, trivora, altavera, portia, jolessa
  ethinyl estradiol + norelgestromin: xulane, ortho evra, zafemy
  ethinyl estradiol + norethindrone: loestrin, junel, microgestin, blisovi, nortrel, necon, aurovela, larin, estrostep, ortho novum
  ethinyl estradiol + norgestimate: sprintec, ortho tri cyclen, ortho cyclen, estarylla, trinessa, mononessa, previfem
  ezetimibe + simvastatin: vytorin
  famotidine + ibuprofen: duexis
  fluoxetine + olanzapine: symbyax
  fluticasone + salmeterol: advair, wixela, airduo
  fluticasone + umeclidinium + vilanterol: trelegy
  fluticasone + vilanterol: breo
  formoterol + mometasone: dulera
  homatropine + hydrocodone: hycodan, hydromet
  hydrochlorothiazide + irbesartan: avalide
  hydrochlorothiazide + lisinopril: zestoretic, prinzide
  hydrochlorothiazide + losartan: hyzaar
  hydrochlorothiazide + metoprolol: dutoprol
  hydrochlorothiazide + moexipril: uniretic
  hydrochlorothiazide + quinapril: accuretic, quinaretic
  hydrochlorothiazide + spironolactone: aldactazide
  hydrochlorothiazide + triamterene: dyazide, maxzide
  hydrocodone + ibuprofen: vicoprofen, reprexain, ibudone
  hyoscyamine + methenamine + methylene blue: uribel, urelle, urogesic blue, ustell, uro mp, hyophen, urimar, utira
  ibuprofen + oxycodone: combunox
  linagliptin + metformin: jentadueto
  meloxicam + rizatriptan: symbravo
  metformin + sitagliptin: janumet
  morphine + naltrexone: embeda
  naproxen + sumatriptan: treximet
  nebivolol + valsartan: byvalson
  nirmatrelvir + ritonavir: paxlovid
  olanzapine + samidorphan: lybalvi
  olodaterol + tiotropium: stiolto
  phentermine + topiramate: qsymia
  piperacillin + tazobactam: zosyn
  sacubitril + valsartan: entresto
  sulfamethoxazole + trimethoprim: bactrim, septra, smx tmp, tmp smx
  trandolapril + verapamil: tarka
  trospium + xanomeline: cobenfy
  umeclidinium + vilanterol: anoro`;
