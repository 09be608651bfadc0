// Words that a desk's comments often have, by which a short sentence's language is told.

// These two lists leave out what is also a common word of another language, such as "in", "die" and "was".
const ENGLISH = `
  about above access add address advise after afternoon again all allow already always and another answer any anything
  anyway apply approve are aren't around ask assign attach awesome back bad battery because been before being below
  better between board body book both broke broken built bump busy but bye call came can can't cannot card check
  cheers clean clear click clock close column complete confirm copy corrupt could couldn't count crash create current
  customer days dead deadlock delete did didn't disable display does doesn't don't done down download drive each empty
  enable enough entry ever every exactly example except expect fail failure fault faulty feature feedback fetch few
  field fine first fix flush folder follow force found free fresh from frozen full gave gentle get give glad goes gone
  good got great group guess happy hasn't have haven't header health heap heard hello help here hide high him his hope
  hour how i'll i'm i've idea increase install instead into investigate isn't issue it it's item its join keep kept
  key kill know large last late latest leak leave left level library light like little load lock look loose lost low
  luck made mailbox make many match maybe memory might mismatch more morning mouse move much must my name need network
  never new next nice night nothing now number off old once one only open other our out outage output overflow own
  owner path perhaps phone please plug pod policy postpone power probably profile pull purge push put query queue
  quick raise ran read ready really reason rebuilt regards reinstall reload reminder remove renew replace reply report
  request resolve restore retry right rollback root row rule run said same save schedule screen search see seem send
  sent set setup share she should shouldn't show sign since size slow small some something soon sorry sound space
  speed stale step still storage stuck such supply swap switch take target than thank thanks that that's the their
  them then there these they thing think this those though through till time timeout title today tomorrow too took
  tried true try turn twice two typo unable under unlock until up upgrade upload user value very view wait wasn't way
  we'll we've welcome well went were weren't what when where whether which while who why will window wire with without
  won't work workaround worker would write wrong yes yesterday yet you you're your`;

const GERMAN = `
  aber abgelaufen alles alte alten auch auf aus behoben bei beim berechtigung bereits bis bitte damit danach danke
  dann das dass defekt dem dienst diese dieser dieses drucker durch ein eine einem einen einer erweitert fehler fehlte
  funktioniert für geht gestartet habe haben hatte heute ich ihnen ihr ihre ihren im ist jetzt kabel kann kein keine
  kennwort konnte können lautet läuft mehr mit muss nach neu neue neuen neuer neues nicht noch nur oder ohne passwort
  postfach rechner schon sehr sein seine seit sich sie sind soll treiber und uns ursache vom von vorgang war waren
  weil wenn werden wieder wir wird wurde wurden zertifikat zugriff zum zur über`;

/** English words that other languages have too. They count neither for a sentence nor against it. */
const SHARED = `
  as at be by cable cause change date for had if just line may most note of side sure up use want was we week`;

/** Desks use these words in every language, so they are no sign of English. */
const LOANWORDS = `
  account agent app backup browser bug cache client cluster config database deploy deployment disk docker driver email
  error file firewall firmware hardware host index job laptop link log login mail offline online
  password patch printer proxy quota reboot release reset restart router script server service software sudo test
  ticket token update`;

const COMMON = new Set(`${ENGLISH} ${GERMAN}`.trim().split(/\s+/));
const AMBIGUOUS = new Set(SHARED.trim().split(/\s+/));
const LOANED = new Set(LOANWORDS.trim().split(/\s+/));
/** Endings that mark a word as English or German. */
const MARKED =
  /^(?:(?!usted|ge[^n]..+ed)[a-z]{2,}[^eh]ed|[a-z]{2,}[cst]hed|[a-z]{3,}(?:ing|ly|ness)|\p{L}{3,}(?:iert|keit|lich))$/u;

export function isLoanword(word: string): boolean {
  const lower = word.toLowerCase();
  return LOANED.has(lower) || LOANED.has(lower.replace(/s$/, ''));
}

export function isSharedWord(word: string): boolean {
  return word === 'I' || AMBIGUOUS.has(word.toLowerCase());
}

export function isCommonWord(word: string): boolean {
  const lower = word.toLowerCase().replace('’', "'");
  return COMMON.has(lower) || (lower.length > 4 && COMMON.has(lower.replace(/s$/, ''))) || MARKED.test(lower);
}
