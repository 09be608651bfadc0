// Dutch. language.ts says what each field is for.

import { stemmer } from '@orama/stemmers/english';
import byFrequency from '@zxcvbn-ts/language-nl-be/src/commonWords.json' with { type: 'json' };
import { nld } from 'stopword';
import { type Language, list, plain } from './language.js';

/** Participles of looking and talking. */
const NO_REPAIR =
  '(?:gekeken|gecontroleerd|getest|gebeld|gevraagd|geprobeerd|gehoord|gehad|gezien|gemeld|gesloten|geweest|gesproken|doorge|opgelost|nagekeken)';

export const nl: Language = {
  tag: 'nl',
  writing: {
    detectorCode: 'nld',
    scripts: ['Latin'],
    hasSpaces: true,
    letters: 'ëïé',
    byFrequency,
    commonWords: plain`
      aan aanvraag alleen alles alvast andere gaan ga kijken kijk ernaar erin eruit hierna daar doen zien staan maken
      krijgt weten sturen gebruiken lukt dan drie hem mooi schijf sluit uur wat bedankt beeld bestand bestanden bij
      daarna daarom dank dat deze dit doet door dus een eens even foutmelding fout gaat gebruiker geen gisteren goed
      graag groep groet groeten heb hebben hebt heeft het hij hoi iemand jij jouw jullie kan klant komt kon krijg
      krijgen kun kunnen kunt laat maar meer melding mij mijn moet moeten mogelijk naar niet niets nieuw nieuwe nodig
      nog omdat ons onze ook oorzaak opnieuw oude probeer rechten scherm sinds staan staat steeds stond stonden terug
      toch toegang toen tot uit uw vanaf vandaag vanochtend veel verlopen vervangen verwijderd voor waardoor
      wachtwoord weer wel werd werkt werken wij wordt worden zat zelf zijn zodat zonder zou`,
    ambiguousWords: plain`al als er ik met na nu om op van vol ze`,
    typicalWords: list`
      \w{3,}(?:lijke?|heid|eerd|eerde|eren), (?:aan|op|uit|toe|bij|terug|vrij|in|over|los)?ge\w{3,}[dt],
      (?:aan|op|uit|vast|over)ge\w{3,}en, ver\w{4,}[^e]d`,
  },
  grammar: {
    is: list`luidt`,
    not: list`niet, geen`,
    and: list`en`,
    but: list`maar`,
    so: list`dus`,
    firstPerson: list`[Ii]k, [Mm]ijn, mij`,
    we: list`wij, ons, onze`,
  },
  search: {
    // The word left out means something in English.
    stopWords: nld.filter((word) => word !== 'door'),
    keepsStopWords: true,
    // The singular, in -ing, looks English and goes to that stemmer, so the plural must too.
    stem: (word) => stemmer(word.slice(0, -2)),
    endings: plain`ingen`,
    filler: [],
    opposites: plain`toevoegen/verwijderen aanmaken/verwijderen indiensttreding/uitdiensttreding`,
    vague: plain`
      hoi goedemorgen bedankt groet groeten graag hulp probleem fout foutmelding werkt krijg gisteren vandaag sinds
      steeds nieuwe`,
    seeAttached: list`zie (?:de )?(?:bijlage|screenshot|schermafbeelding|afbeelding|foto), ^schermafbeelding\W*$`,
  },
  mail: {
    forwardPrefix: list`doorst`,
    replyPrefix: list`antw`,
    forwardMarker: list`(?:begin )?doorgestuurd bericht`,
    threadMarker: list`(?:oorspronkelijk|origineel) bericht`,
    attribution: list`
      [\s>-]*op .{0,60}\d.{0,200}(?:schreef(?!\w).{0,200}|geschreven\s?):, .{0,200} schreef op .{0,60}\d.{0,30}:`,
    wrote: list`geschreven`,
    from: list`van`,
    date: list`verzonden, verstuurd`,
    subject: list`onderwerp`,
    otherHeaders: list`aan, urgentie, antwoord aan, bijlagen`,
    weekday: list`(?:maan|dins|woens|donder|vrij|zater|zon)dag`,
    seeBelow: list`hieronder, onderstaande?, ter info`,
    maybeBelow: list`
      (?:kreeg|krijg|krijgen|ontving) (?:ik |we )?dit, dit (?:bericht|oppakken|bekijken), hier ?naar, hiermee,
      deze (?:mail|melding|foutmelding)`,
    newMatter: list`(?:dat|dit) is (?:inmiddels |nu )?opgelost, iets anders, andere? (?:vraag|probleem|onderwerp)`,
    externalTag: list`externe? (?:e-?mail|afzender)`,
    machineLine: list`
      ^(?:verzonden|verstuurd) (?:vanaf|vanuit|van|met|via) (?:mijn )?(?:[\w-]{1,20} ){0,3}(?:<device>|telefoon|mobiel)(?!\w).{0,60}$,
      ^outlook voor .{1,20} downloaden, ^download outlook voor,
      ^dit is een automatisch (?:\w+ )?(?:bericht|e-?mail)\.(?: antwoorden.{0,40})?$`,
    banner: list`
      ^[\W_]{0,4}(?:let op|waarschuwing|opgelet|pas op)\W{1,3}(?:[\w-]+ ){0,4}externe?,
      ^[\W_]{0,4}externe? (?:e-?mail|afzender|bericht), (?:e-?mail|mail|bericht)…{40}(?:van buiten|externe afzender),
      (?:klik (?:niet|nooit|alleen)|open geen)…{30}(?:links?|bijlagen?), ^u ontvangt niet vaak e-?mail,
      ^\W{0,3}externe? ?[\]】*:!]…{60}(?:afzender|links|bijlagen|voorzichtig|alert)`,
    disclaimer: list`
      (?:dit|deze|de (?:informatie|inhoud) (?:\w+ )?(?:in|van|met) (?:dit|deze)) (?:e-?mail(?:bericht)?|bericht|mail)…{140}(?:vertrouwelijk|uitsluitend|niet voor u|op virussen|geen rechten)~,
      (?:indien|als) (?:u|je) (?:niet de (?:\w+ )?(?:geadresseerde|ontvanger)|.{0,40}(?:per abuis|abusievelijk|onterecht|per vergissing))~,
      geen rechten (?:worden )?ontle~, denk aan het milieu, algemene voorwaarden…{60}van toepassing, ^kvk\W`,
    boilerplate: list`~geadresseerde~, dit bericht, gelieve`,
  },
  automatic: {
    replyLabel: list`automatisch antwoord`,
    awayTitle: list`afwezig(?:heid(?:sbericht|smelding)?)?, niet aanwezig, vakantie(?= re:)`,
    absence: list`
      (?:ik ben|ben ik)…{60}(?:afwezig|niet aanwezig|(?:met|op) (?:vakantie|verlof)|weer), in goede orde ontvangen,
      niet doorgestuurd`,
    awayTalk: list`
      contact op~, gelieve, (?:voor|bij|in) (?:\w+ )?(?:dringende|spoed|vragen)~, beantwoord~,
      lees (?:ik )?mijn (?:e-?)?mail(?: niet)?, werk ik niet, bedankt voor (?:uw|je), na mijn terugkomst, niet gelezen`,
    readLabel: list`(?:niet )?gelezen`,
    deliveredLabel: list`bezorgd`,
    receipt: list`(?:uw|je) bericht`,
    bounceLabel: list`onbestelbaar`,
    bounce: list`(?:uw|je|het) bericht, geadresseerden?, bezorging`,
  },
  signature: {
    greeting: plain`hoi beste geachte dag`,
    farewell: list`
      (?:(?:alvast )?(?:bedankt|dank)(?: en|[,.])? )?(?:met )?(?:(?:vriendelijke|hartelijke|beste|warme|zonnige) )?groet(?:en|jes)?,
      mvg, m\.v\.g, (?:vr\.? ?)?grt?, grtz, met achting,
      (?:alvast )?(?:hartelijk |heel erg )?(?:bedankt|dank)(?: je(?: wel)?| u(?: wel)?| alvast)?, dankjewel,
      bij voorbaat dank, hoogachtend`,
    phoneLabel: list`telefoon, mobiel`,
    addressLine: list`~(?:straat|laan|weg|plein|kade|gracht) \d…{40}\d{4}~, ^postbus \d~`,
    title: list`medewerk(?:st)?er, adviseur, teamleider, afdeling, b\.?v, n\.v`,
    postscript: list`trouwens, oh? ja, nog (?:iets|één ding), oh?(?=,| en)`,
  },
  credentials: {
    password: list`wachtwoord(?:en)?, paswoord, inloggegevens`,
    shortPassword: list`ww`,
    passcode: list`pincode, toegangscode, pukcode`,
    key: list`sleutel`,
    recoveryCode: list`(?:herstel|activatie|activerings|back-?up)(?:code|sleutel)s?`,
    preposition: list`van, voor`,
    now: list`nu`,
    state: list`
      vergeten, verlopen, onjuist, ongeldig, verkeerd, geblokkeerd, gewijzigd, gereset, hetzelfde, geldig, tijdelijk,
      verplicht, aangepast, kwijt`,
    prose: list`niet, maar, werkt, vergeten, verlopen`,
    signingIn: list`inloggen, aanmelden, ontgrendel\w*`,
    isThe: list`is (?:het|mijn)`,
    oneTimeCode: list`verificatiecode, beveiligingscode, eenmalige code`,
  },
  handover: {
    maybePassword: list`(?:wacht)?zin, woord`,
    changeIt: list`bij (?:de |het )?eerste (?:keer )?(?:inlog|login|aanmeld)~`,
    maybeKey: list`(?!fout|post|bar|streepjes|qr|bron|artikel|status)\w{3,20}-?codes?, (?:hang|cijfer)slot, kluis\w*`,
    is: list`wordt, luidt, zijn, staat`,
    leadsToValue: list`op, naar`,
    state: list`(?:verlopen|correct|onjuist|geldig)[.!,]`,
    phrases: list`
      (?:account|ontgrendeld)(?!\w)[^.]{0,40} (?:teruggezet|gereset|gezet|ingesteld) (?:naar|op) (?!(?:de|het|een|standaard|actief)(?!\w))\w+[.,!]~,
      (?:kleine letters|hoofdletters?|aan elkaar|zonder spaties), <name>[^.]{0,40} namelijk,
      <name>[^.]{0,40} (?:gewijzigd|veranderd|aangepast) in,
      (?:inloggen|aanmelden|log|meld|probeer)(?!\w)[^.]{0,30} met (?!(?:je|jouw|uw|de|het|een)(?!\w)),
      met \S+ (?:inloggen|aanmelden),
      ~(?:<password>|<key>|sleutel) (?:\w+ ){0,3}(?:gewijzigd|veranderd|aangepast|gereset|gezet) (?:in|naar|op)`,
    fresh: list`nieuwe?, tijdelijke?`,
    continues: list`het is, dat is, het nieuwe, gebruik, probeer`,
    below: list`hieronder`,
    numbered: list`factuur, bestelling`,
    access: list`
      account, ~blokkeer~, ~grendel~, toegang, open\w*, deur, slot, sessie, erin, aanmelding, versleutel\w+,
      certificaat, ~kluis~, beveiligd\w*, ~netwerk, ~wifi`,
    adjusts: list`verhoogd, verlaagd`,
    unit: list`seconden, minuten`,
    leadsToWord: list`
      met, (?:typ|tik|probeer|gebruik|vul)(?: gewoon| maar| eens)?, er(?= \w+ van gemaakt), typ je,
      is het(?= \w+[.,])`,
    digits: list`nul, een, één, twee, drie, vier, vijf, zes, zeven, acht, negen`,
    harmlessNumber: list`poort, toestel, kamer`,
  },
  personal: {
    privateMatter: list`
      (?:heeft|had|met|wegens) corona, griep, beroerte, hartaanval, blessure, ziek(?:te\w*|gemeld|melding|enhuis)?,
      zwanger\w*, (?:ouderschaps|bevallings|zorg|rouw)verlof, overspannen, depressie\w*, geopereerd, kanker, chemo\w*,
      (?:man|vrouw|vader|moeder) is dood, overleden, overlijden, ontslag\w*, non-actief, geschorst, bedrijfsarts,
      re-?integratie\w*, arbeidsongeschikt\w*, (?:echt)?scheiding, disciplinaire?, miskraam, psycholoog, psychiat\w+,
      revalid(?:atie|eert), ongeval, verslaving, rechtszaak, arbeidsconflict, loonbeslag,
      (?:knie|heup|rug|hart)operatie`,
    details: list`geboorte\w+, woont, salaris`,
    birthLabel: list`geboorte~`,
    months: plain`mrt mei`,
    idLabel: list`paspoort~, rijbewijs~, rekeningnummer`,
    phoneLabel: list`telefoon(?:nummer)?, mobiel(?:e? nummer)?`,
    streetAddress: list`~\p{Lu}[\p{L}-]{2,30}(?:straat|laan|plein|kade|gracht) \d{1,4}[a-z]?`,
    question: list`^naam, voornaam, achternaam, ~telefoon~, (?<!(?:ip|mac)-)adres, bsn`,
  },
  support: {
    explains: list`
      (?:oorzaak|oplossing|probleem)(?::| (?:was|zat|bleek|lag)), lag aan, kwam door\w*, veroorzaakt door,
      (?:opgelost|verholpen) door, bleek, bleken`,
    repairs: list`
      herstart, opnieuw (?:opgestart|gestart|ge\w+), (?:her|de)?ge[ïi]nstalleerd, bijgewerkt, ge[üu]pdatet?,
      vervangen, verwijderd, geleegd, gewist, opgeschoond, opgeruimd, gezet, gereset, ontgrendeld, gedeblokkeerd,
      geblokkeerd, vrijgegeven, (?:in|uit)geschakeld, (?:aan|uit|terug|om|open)gezet, toegevoegd,
      (?<!niets )(?:aangepast|gewijzigd), vernieuwd, verlengd, verhoogd, vergroot, verlaagd, hersteld, gecorrigeerd,
      ingesteld, aangemaakt, toegekend, toegewezen, ingetrokken, teruggedraaid, gecrediteerd, terugbetaald,
      geactiveerd, verlopen, ontbrak(?:en)?, (?:zat|stond|was|liep) (?:\w+ )?(?:vol|vast|verkeerd|los|defect)`,
    actions: list`
      (?:heb|hebben) (?:[\w'-]+ ){1,12}(?!${NO_REPAIR})(?:aan|op|uit|af|bij|in|over|los|om)?ge\w{3,}(?:[dt]|en),
      (?<=^|[.,:;] )(?:zet|kies|klik|verwijder|installeer|gebruik|ga naar|voeg|schakel|stel)(?= \w),
      opgehoogd, (?:door)?gepatcht, eruit gehaald`,
    pastState: list`stond, zat, waren`,
    condition: list`moet(?:en)?, nooit, let op`,
    courtesy: list`
      ^(?:hoi|beste|geachte|dag|goede\w+)(?!\w)[^.,]{0,40}[,.!]?$, bedankt, dank\w*, groet\w*, graag gedaan, fijne?,
      mooi, leuk, gefeliciteerd, succes, excuses, prettige?`,
    closing: list`
      (?:ik|we|wij) sluit(?:en)?, sluit(?:en)? (?:ik|we|wij),
      (?:ticket|melding|aanvraag|call) (?:\w+ ){0,3}(?:gesloten|afgesloten|opgelost|afgemeld), heropen\w*,
      ticket dicht, laat (?:het )?(?:\w+ ){0,3}weten, tevredenheid\w*, nog vragen, duplicaat,
      geen (?:reactie|antwoord), ^…{40}(?:weer moeten werken|probeer (?:het )?(?:nu|nog eens|opnieuw))`,
    pending: list`
      (?:ik|we|wij) (?:kijk|kijken|ga|gaan|zoek|zoeken|onderzoek|onderzoeken|kom|komen|pak|pakken), doorgezet,
      doorgestuurd, draag (?:\w+ ){1,5}over, nemen het over, valt onder, ligt bij, overgedragen,
      (?:zet|zetten) (?:\w+ ){1,4}door, ge[ëe]scaleerd, wachten op, in (?:afwachting|behandeling), herinnering,
      niet (?:\w+ ){0,2}reproduceren, (?:u|je) hoort (?:nog )?van, doorgegeven aan, ik vraag (?:het )?(?:na|aan),
      zoeken verder, ligt nu bij, neemt contact op, prioriteit (?:aangepast|verhoogd|gewijzigd)`,
    suggests: list`probe(?:er|ren), geprobeerd, herstart\w*`,
    stillBroken: list`
      ^\W*nee\W*$, nog (?:steeds|altijd), helaas, (?:de|het)zelfde, (?:werkt|helpt|hielp) (?:\w+ )?niet,
      niet geholpen, geen (?:verschil|verbetering)`,
    didNotHelp: list`
      zonder (?:succes|resultaat|effect), (?:hielp|helpt) niet, niet geholpen, geen (?:verschil|effect),
      (?:faalt|mislukt|klapt) (?:er )?(?:weer|opnieuw)`,
    worksNow: list`werkt, doet het, gelukt, lukt, top, bedankt, dank\w*, opgelost`,
    waiting: list`
      leverancier, provider, verhuurder, gevraagd, aangemeld, doorgegeven, ingediend, overgenomen, ingepland,
      akkoord nodig, nog (?:geen|niet|onbekend), we wachten, nemen contact, ik vraag`,
    nothing: list`niets, (?<!kan )geen`,
    givenUp: list`
      geen (?:\w+ )?(?:reactie|antwoord), niets (?:meer )?(?:\w+ ){0,2}(?:gehoord|vernomen), uitblijven, duplicaat,
      vanzelf, uit zichzelf, geen actie, niet ingegrepen, trek (?:\w+ ){1,3}in, niet meer nodig, reproduceren,
      niets (?:\w+ )?(?:aangepast|gedaan|gewijzigd|veranderd)`,
    aboutPerson: list`hij, zij, haar, meneer, mevrouw`,
    sameAs: list`zie, (?:de|het)?zelfde, duplicaat, zoals, dubbel, (?:oplossing|stappen) (?:uit|van)`,
    sameProblem: list`(?:het)?zelfde (?:probleem )?als(?: in| bij)?`,
    unrelated: list`niets (?:\S+ ){0,3}te maken, staat los van, anders dan`,
    followUp: list`
      al (?:iets|nieuws|meer bekend), (?:mijn|onze|ons) (?:\w+ )?(?:ticket|melding|aanvraag),
      mijn (?:e-?mail|mail|bericht) van, nog niets gehoord, eerder gemeld`,
  },
  tone: {
    alert: list`drempel\w*`,
    allClear: list`opgelost, hersteld`,
    wish: list`graag, heropenen`,
    outage: list`
      \w{3,}storing, (?:een|grote|algemene) storing, ^storing (?:op|bij|aan|van), lig(?:t|gen) (?:eruit|plat),
      onbereikbaar, niet (?:bereikbaar|beschikbaar), niemand kan`,
    manyPeople: list`klanten, gebruikers, iedereen`,
    cannot: list`niet, geen`,
    request: list`
      aanvra(?:ag|gen), verzoek, nieuwe (?:medewerk(?:st)?er|collega), ^hoe kan,
      wachtwoord vergeten`,
  },
  failure: {
    complaint: list`niet, fout(?:melding)?(?:en)?, mislukt\w*, loopt vast, valt (?:\w+ )?(?:weg|uit), kapot, geweigerd`,
    errorMessage: list`fout(?:melding|code)?, mislukt, geweigerd, kan (?:\w+ ){0,4}niet, ongeldige?, niet gevonden`,
    onScreen: list`
      verlopen, geblokkeerd, vergrendeld, onjuist, niet beschikbaar, kan (?:[\w-]+ ){1,4}niet \w+en, kan geen, misgegaan`,
    ofJob: list`mislukt, afgebroken, gefaald`,
  },
  technical: {
    noErrorCode: list`tijdstempel, foutmarge`,
    errorNumber: list`fout`,
    errorCode: list`foutcode`,
    version: list`versie`,
    frame: list`bij`,
    things: list`
      ~verbinding~, ~bestand~, ~netwerk~, toegang, aanmelden, sessie, opslaan, opgeslagen, misgegaan, starten, openen`,
    buttons: list`annuleren, sluiten, opnieuw(?: proberen)?`,
    noJobName: list`van, heeft, niet, mislukt, afgebroken`,
  },
  numbers: {
    statusLabel: list`fout(?:code|melding)?`,
    gets: list`geeft, geven, krijg\w*, retourneert`,
    filler: list`steeds, alleen, ik, we`,
    article: list`een`,
    statusNoun: list`fout~`,
    goesOn: list`bij, op, sinds`,
    counted: list`[ ](?:dagen|keer|gebruikers|mensen|bestanden)`,
    numbered: list`kamer, toestel, regel, factuur, verdieping, poort`,
  },
  forms: {
    emptyAnswer: list`nee, geen, n\.?v\.?t\.?`,
    aboutCredential: list`reden`,
    valueHeading: list`waarde, antwoord`,
  },
  jiraExport: {
    columns: {
      summary: ['samenvatting'],
      key: ['issuesleutel', 'issue-sleutel', 'issuecode', 'sleutel'],
      id: ['issue-id'],
      description: ['beschrijving', 'omschrijving'],
      created: ['aangemaakt', 'gemaakt'],
      updated: ['bijgewerkt'],
      resolved: ['opgelost'],
      statusCategory: ['statuscategorie'],
      resolution: ['oplossing', 'resolutie'],
      issueType: ['issuetype'],
      requestType: ['aanvraagtype', 'verzoektype'],
      priority: ['prioriteit'],
      components: ['componenten'],
      reporter: ['melder', 'aanvrager'],
      reporterId: ['melder-id', 'id van melder'],
      assignee: ['uitvoerder', 'toegewezen persoon'],
      assigneeId: ['uitvoerder-id', 'id van uitvoerder'],
      comments: ['opmerking', 'opmerkingen'],
      security: ['beveiligingsniveau'],
    },
    customField: list`aangepast veld`,
    doneCategory: list`gereed, klaar`,
    doneStatus: list`gereed, gesloten, opgelost`,
    unresolved: list`onopgelost, niet opgelost`,
  },
};
