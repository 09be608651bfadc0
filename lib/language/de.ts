// German. language.ts says what each field is for.

import { stemmer } from '@orama/stemmers/german';
import byFrequency from '@zxcvbn-ts/language-de/src/commonWords.json' with { type: 'json' };
import { deu } from 'stopword';
import { type Language, list, plain } from './language.js';

export const de: Language = {
  tag: 'de',
  writing: {
    detectorCode: 'deu',
    scripts: ['Latin'],
    hasSpaces: true,
    letters: 'äöüß',
    byFrequency,
    commonWords: plain`
      aber abgelaufen alles alte alten auch auf aus behoben bei beim berechtigung bereits bis bitte damit danach danke
      dann das dass defekt dem dienst diese dieser dieses dringend drucker durch ein eine einem einen einer erweitert
      fehler fehlte funktioniert für geht gestartet habe haben hatte heute hilfe ich ihnen ihr ihre ihren im ist jetzt
      kabel kann kein keine kennwort konnte können lautet läuft mehr mit muss nach neu neue neuen neuer neues nicht
      noch nur oder ohne passwort postfach probleme rechner schon sehr sein seine seit sich sie sind soll treiber und
      uns ursache vom von vorgang war waren weil wenn werden wieder wir wird wurde wurden zertifikat zugriff zum zur
      über`,
    typicalWords: list`\w{3,}(?:iert|keit|lich)`,
  },
  grammar: {
    is: list`ist, lautet`,
    and: list`und`,
    or: list`oder`,
    but: list`aber`,
    firstPerson: list`[Ii]ch, mir, meine?`,
    we: list`wir, unser\w*`,
    abbreviations: list`nr`,
  },
  search: {
    // The words left out mean something in English.
    stopWords: deu.filter((word) => !plain`bin elf ende gross hat lang man oft tag war`.includes(word)),
    keepsStopWords: true,
    stem: stemmer,
    endings: plain`
      [äöüß].* ung ungen heit heiten keit keiten lich liche lichen isch ische ischen ieren iert ierte ierten`,
    filler: [],
    opposites: plain`hinzufügen/entfernen anlegen/löschen aktivieren/deaktivieren eintritt/austritt`,
    vague: plain`fehler funktioniert beheben anleitung bitte probleme hallo danke gestern montag leider grüße`,
    seeAttached: list`
      siehe (?:anhang|anlage|screenshot|bild), (?:screenshot|bild) (?:anbei|im anhang), ^anbei\W*$`,
  },
  mail: {
    forwardPrefix: list`wg`,
    replyPrefix: list`aw`,
    forwardMarker: list`(?:anfang der )?weitergeleiteten? nachricht`,
    threadMarker: list`ursprüngliche nachricht, original-?nachricht`,
    attribution: list`[\s>]*am .{0,60}\d.{0,100}(?<!\w)schrieb(?!\w).{0,200}:`,
    wrote: list`schrieb.{0,80}~`,
    from: list`von`,
    date: list`gesendet, datum`,
    subject: list`betreff`,
    otherHeaders: list`an, kopie, priorität, wichtigkeit`,
    weekday: list`~tag`,
    seeBelow: list`unten, anbei, z\.?k`,
    maybeBelow: list`das hier, dies, diese (?:e-?mail|mail|meldung), folgende\w?`,
    newMatter: list`das (?:ist|hat sich) (?:\w+ )?(?:gelöst|erledigt), andere[sr]? (?:thema|problem|frage|sache)`,
    externalTag: list`extern`,
    machineLine: list`
      ^gesendet (?:von|mit|via) (?:meinem )?(?:[\w-]{1,20} ){0,2}<device>(?!\w).{0,60}$,
      ^von meine[mr] .{1,40} gesendet\.?$, ^outlook für .{1,20} (?:herunterladen|beziehen)~`,
    banner: list`
      ^[\W_]{0,4}achtung\W{1,3}extern~, ^[\W_]{0,4}extern(?: e-?mail\s?(?:[\]】*:：!-]|$)|\W*$),
      ^\W{0,4}extern ?[\]】*:!]…{60}(?:absender|links|anhänge\w?|vorsicht),
      ^sie erhalten nicht (?:oft|häufig) e-?mails von~,
      ~e-?mail.{0,60}(?:von außerhalb|externen (?:absender|quelle))~,
      ~klicken sie (?:nicht|nur|auf keine).{0,30}links~`,
    disclaimer: list`
      ~diese (?:e-?mail|nachricht).{0,80}(?:vertraulich|auf viren)~,
      ~nicht der (?:richtige|beabsichtigte|vorgesehene) (?:adressat|empfänger)~,
      ^(?:geschäftsführ(?:er|ung)|sitz der gesellschaft|registergericht|amtsgericht|handelsregister|ust-?id)\S{0,6}[: ],
      ~hinweise zum datenschutz~, ~denken sie an die umwelt~`,
  },
  automatic: {
    replyLabel: list`automatische antwort, abwesenheitsnotiz`,
    awayTitle: list`abwesend, abwesenheit, außer haus, nicht im büro, im urlaub, urlaub(?= re:)`,
    absence: list`
      (?:bin|befinde mich)…{60}(?:abwesend|außer haus|nicht im (?:büro|haus)|im urlaub|in elternzeit|wieder|nicht erreichbar),
      eingegangen, nicht weitergeleitet`,
    awayTalk: list`
      wenden sie sich, in dringenden, vertretung, vertritt mich, nach meiner rückkehr,
      wieder (?:für sie )?(?:erreichbar|da|im büro), dank\w* für (?:ihre|deine), sehr geehrte\w?,
      nicht (?:\w+ )?(?:gelesen|bearbeitet)`,
    readLabel: list`(?:nicht )?gelesen`,
    receipt: list`ihre nachricht`,
    bounceLabel: list`unzustellbar`,
    bounce: list`ihre nachricht, nachrichtenzustellung, zugestellt, empfänger\w*`,
  },
  signature: {
    greeting: plain`hallo`,
    farewell: list`
      (?:(?:vielen )?danke? (?:und|&) )?(?:mit )?(?:(?:freundliche|beste|viele|liebe|herzliche|schöne)[nmr]? )?gr(?:u|ü|ue)(?:ß|ss)(?:en?)?,
      mfg, vg, lg, (?:vielen|besten) dank(?: im voraus)?, danke(?: im voraus|schön)?,
      danke(?: (?:und|&))?,? ?(?:(?:best|kind) )?regards`,
    phoneLabel: list`telefon, mobil`,
    addressLine: list`straße…{40}\d{5}`,
    title: list`gmbh`,
  },
  credentials: {
    password: list`passw[oö]rt(?:er)?, kennw[oö]rt(?:er)?, zugangsdaten`,
    passcode: list`geheimzahl, zugangscode`,
    key: list`schlüssel`,
    recoveryCode: list`wiederherstellungs(?:code|schlüssel)`,
    preposition: list`für`,
    now: list`jetzt`,
    state: list`falsch, abgelaufen, vergessen, korrekt, richtig, gesperrt, nicht, noch, (?:un)?bekannt, ungültig`,
    prose: list`und, aber, ist, nicht, geht, bitte, abgelaufen`,
    placeholder: list`geschw`,
    signingIn: list`wlan, anmeld\w+, eingeb\w+, ~öffnen~`,
    used: list`mit[ ]`,
    onlyBeforePassword: list`(?:wlan|wi-?fi)…{20} schlüssel`,
    isThe: list`ist (?:das|mein)`,
  },
  handover: {
    maybePassword: list`zauberwort, merksatz`,
    changeIt: list`(?:ersten|nächsten) (?:anmeldung|login|anmelden) (?:bitte )?ändern`,
    maybeKey: list`wlans?, ~schloss, tresor`,
    is: list`lautet, ist`,
    leadsToValue: list`sind, auf`,
    state: list`in ordnung, (?:nicht )?(?:abgelaufen|gesperrt|korrekt|richtig|falsch)[.!]?$`,
    phrases: list`
      (?:konto|entsperrt)[^.]{0,40} auf (?!aktiv|standard)\w+ (?:zurück)?gesetzt, ~(?:klein|groß)geschrieben~,
      mit \S+ (?:an|ein), mit \S+ (?:anmeld|einlogg|entsperr|öffnen)~`,
    fresh: list`neues, vorläufiges`,
    continues: list`es[ ], das neue`,
    access: list`
      konto, ~sperr~, zugang~, zugriff, tür\w*, rein, nicht auf, öffne\w+, zurückgesetzt, sitzung\w*, profil, tresor~,
      login, verschlüssel~, zertifikat\w*, funknetz, geschützt, abfrage`,
    adjusts: list`erhöht, reduziert, verringert, gesenkt`,
    unit: list`sekunden, minuten`,
    leadsToWord: list`mit, lautet, (?:tippe?|nimm|probiere?|versuche?)(?: mal| einfach)?, gilt, hast jetzt, heißt`,
    digits: list`null, eins, zwei, zwo, drei, vier, fünf, sechs, sieben, acht, neun`,
    harmlessNumber: list`durchwahl, raum, nebenstelle, kostenstelle`,
  },
  personal: {
    privateMatter: list`
      krank\w*, elternzeit, mutterschutz, schwanger\w*, schlaganfall, herzinfarkt, krebs, chemo\w*, leukämie, unfall,
      reha, operiert, spital, fehlgeburt, verstorben, todesfall, beerdigung, scheidung, abmahnung, freigestellt,
      depression\w*`,
    details: list`wohnt, geboren, geburts\w+`,
    birthLabel: list`geboren~, geb\., geburts~`,
    months: plain`mär mai okt dez`,
    idLabel: list`(?:reise|personal)?(?:pass|ausweis)n(?:r|ummer)~, steuer-?id~, kontonummer~`,
    phoneLabel: list`~telefon\w{0,6}, mobil(?:nummer)?, handy(?:nummer)?`,
    streetAddress: list`~\p{Lu}[\p{L}-]{2,30}(?:stra(?:ß|ss)e|str\.|weg|gasse|allee) \d{1,4}[a-z]?`,
    device: list`modell`,
    question: list`
      vorname, nachname, ~telefon~, ~anschrift, (?<!(?:ip|mac)-)(?:privat|wohn|liefer)?adresse, ausweis\w*`,
  },
  support: {
    explains: list`(?:ursache|lösung)(?::| (?:war|ist)), lag (?:an|am|daran), behoben durch`,
    repairs: list`
      abgelaufen, ~neu (?:gestartet|installiert|angelegt|eingerichtet)~, ~getauscht~, ~ersetzt~, ~zurückgesetzt~,
      ~entsperrt~, ~gelöscht~, ~geleert~, ~entfernt~, ~hinzugefügt~, ~aktiviert~, ~korrigiert~, ~erneuert~, ~erhöht~,
      ~umgestellt~, ~freigeschaltet~, ~[ae](?:us|in)geschaltet~, aktualisiert, installiert, gesetzt, geändert,
      eingerichtet, eingetragen, angepasst, verlängert, zugewiesen`,
    actions: list`
      bitte (?:\S+ ){1,9}(?:neu \w+|(?:in|ak)\w+ieren|löschen|umstellen|(?:ein|aus)schalten|\w*wählen|eintragen|entfernen)`,
    pastState: list`war, waren, hatten?, wurden?`,
    condition: list`muss, müssen, darf, nie(?:mals)?, achtung`,
    courtesy: list`
      ^(?:hallo|guten \w+|liebe\w?|sehr geehrte\w?)(?!\w)[^.,]{0,40}[,.!]?$, wünsche\w*, dank\w*, gerne?, freu\w+,
      schön\w*, prima, grüßen?, entschuldig\w+`,
    closing: list`
      ~schließe~, ~(?:ticket|vorgang|anfrage|wird).{0,30}geschlossen~, ~erledigt~, ~gelöst~, ~bewertung~, ~rückmeldung~,
      ~rückfrage~, ~erinnerung~, ~melden sie sich~, ~melde dich~, ~duplikat~, ^…{40}wieder (?:da|nutzbar|normal|gehen)`,
    pending: list`
      ~weiterge(?:geben|leitet)~, ~eskaliert~, (?:prüfen?|schauen?|kümmern?|melden?) (?:das|es|uns|mich|mir),
      wir (?:prüfen|schauen)~, ~unklar~, warten? auf~, bitte (?:\w+ )?(?:schick|send)\w*`,
    suggests: list`~versuch~, ~probier~`,
    stillBroken: list`
      ~immer noch~, ~noch immer~, ~weiterhin~, ~trotzdem~, ~unverändert~, ~nichts (?:gebracht|geändert)~,
      ~nicht geholfen~, ~leider~`,
    didNotHelp: list`~ohne erfolg~`,
    worksNow: list`~funktioniert~, ~läuft~, geht, ~klappt~, ~danke?`,
    waiting: list`
      (?:lieferant|hersteller|anbieter|dienstleister)\w*, angefragt, nachgefragt, beantragt, genehmig\w+,
      noch (?:nicht|kein\w*), kein termin`,
    nothing: list`nichts, kein\w*`,
    givenUp: list`
      ~keine (?:rückmeldung|antwort)~, ~duplikat~, (?:ticket|anfrage) (?:\w+ ){0,2}storniert, ~zurückgezogen~,
      ~von (?:selbst|allein)~, ~nicht (?:reproduz|nachvollzieh)~`,
    aboutPerson: list`kunde, kundin, herr, frau`,
    sameAs: list`siehe, wie, gleiche?[rsn]?, dasselbe, identisch, duplikat, dublette, vgl, (?:lösung|schritte) aus`,
    sameProblem: list`(?:gleiche[sr]?|selbe) (?:problem|fehler) wie(?: in| bei)?`,
    unrelated: list`nichts (?:\S+ ){0,3}zu tun, anders als, kein (?:duplikat|zusammenhang)`,
    followUp: list`
      (?:mein|unser)e[mrns]? (?:\w+ )?(?:ticket|anfrage|meldung)s?, (?:mein|unser)er? (?:e-?mail|mail|nachricht) vo[mn],
      (?:mein|unser) ticket, nachfrage, nachtrag, sachstand, (?:was|etwas|schon) neues, neuigkeiten, nichts gehört,
      (?:bereits|schon) (?:\w+ ){0,2}(?:gemeldet|geschrieben)`,
  },
  tone: {
    allClear: list`behoben, gelöst, entwarnung`,
    wish: list`bitte, brauche\w*`,
    outage: list`~ausfall~, ~ausgefallen~, ~nicht (?:erreichbar|verfügbar)~, ~störung~`,
    manyPeople: list`kunden, alle`,
    cannot: list`nicht, kein\w*`,
    request: list`
      bestell\w+, beantragen~, neuer? mitarbeiter~,
      (?:pass|kenn)wort (?:vergessen|zurücksetzen)`,
  },
  failure: {
    complaint: list`nicht, ~fehler~, ~fehlgeschlagen~, ~schl[äa]g\w* fehl~, ~hängt~, ~abgelehnt~`,
    errorMessage: list`~fehler~, ~fehlgeschlagen~`,
    onScreen: list`
      (?:kann|konnte) (?:\w+ ){0,5}nicht, nicht (?:gefunden|möglich|verfügbar), verweigert, abgelaufen, gesperrt,
      ungültig\w*, ist nicht`,
    ofJob: list`~fehlgeschlagen~, ~abgebrochen~`,
  },
  technical: {
    noErrorCode: list`zeitstempel, fehleroffset`,
    errorNumber: list`(?:system|laufzeit)?fehler`,
    request: list`~korrelations~, ~anfrage~`,
    frame: list`bei`,
    things: list`
      kennwort, passwort,
      ~verbindung~, ~datei~, ~netzwerk~, ~konto, zugriff, anmeldung, ~drucker~, speichern, gespeichert, vorgang`,
    buttons: list`abbrechen, schließen, wiederholen, erneut versuchen`,
    noJobName: list`ist, hat, wurde, auf, fehlgeschlagen, abgebrochen`,
  },
  numbers: {
    statusLabel: list`~fehler(?:code)?~`,
    gets: list`liefert, meldet, bekomm\w+, erhalt\w+, kommt, (?:antworte|scheiter|end)\w*…{25} (?:mit|in)`,
    filler: list`nur, noch, immer, sporadisch, ständig, manchmal, wieder, ich, wir`,
    article: list`eine[nr]?`,
    statusNoun: list`fehler~, seite~`,
    goesOn: list`beim?`,
    denial: list`kein\w{0,2}`,
    afterDenial: list`oder`,
    deniedAfter: list`[ ](?:bekommen|erhalten|sehen) \w+ nicht`,
    counted: list`[ ](?:tage?n?|stunden|mal|benutzer|dateien)`,
    numbered: list`nr, raum, zimmer, zeile, kostenstelle, durchwahl`,
  },
  forms: {
    emptyAnswer: list`ja, nein`,
    valueHeading: list`wert, angabe`,
  },
  jiraExport: {
    columns: {
      summary: ['zusammenfassung'],
      key: ['vorgangsschlüssel'],
      id: ['vorgangs-id'],
      description: ['beschreibung'],
      created: ['erstellt'],
      updated: ['aktualisiert'],
      resolved: ['erledigt', 'gelöst'],
      statusCategory: ['statuskategorie'],
      resolution: ['lösung'],
      issueType: ['vorgangstyp'],
      requestType: ['anfragetyp'],
      priority: ['priorität'],
      labels: ['stichwörter'],
      components: ['komponenten', 'komponente(n)'],
      reporter: ['autor'],
      reporterId: ['id des autors', 'autor-id'],
      assignee: ['bearbeiter', 'zugewiesene person'],
      assigneeId: ['id der zugewiesenen person', 'bearbeiter-id'],
      comments: ['kommentar'],
      security: ['sicherheitsstufe'],
    },
    customField: list`benutzerdefinierte\w? feld\w*`,
    doneCategory: list`fertig`,
    unresolved: list`nicht erledigt`,
    morning: list`(?<![a-z])vorm`,
    afternoon: list`(?<![a-z])nachm`,
    months: { mrz: 3 },
  },
};
