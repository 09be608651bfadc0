// Tells a monitor's all-clear. It repeats its alert's title, and so reads like the alert itself.
import { anyText, wordPattern } from '../language/match.js';
import { prefixesOf } from './email/subject.js';
import { speaksOfSelf } from './email/voice.js';
import { pattern } from './patterns.js';
import type { TicketContent } from './ticket.js';
import { tellingWordsOf } from './words.js';

const OVER = anyText(({ tone }) => tone.allClear);
/** How monitors label an all-clear, beside its alert's title. An everyday word counts only in capitals. */
const LABELS = [
  pattern`[[【](?:${OVER}|ok|up)(?:[: ] ?\d{1,4})?[\]】]`,
  pattern`^(?:\[[^\]]{1,20}\])?[\W_]{0,6}${OVER}(?: \w{2,5} \d[\dhmsd ]{1,15})? ?[:：|]| \(${OVER}\)[\s*.!]*$`,
  /\[(?:RECOVERY|CLOSED)\]|^[\W_]{0,6}(?:OK|UP|CLEAR|CLOSED|RECOVERY|RECOVERED|RESOLVED)(?:\]| ?:| - )|^\*\* ?RECOVERY |^Monitor is UP:/,
  / -> (?:OK|UP)$|\(now: (?:Up|OK)\)| OK \(wa[rs]: |^\*\* .* (?:OK|UP) \*\*$/,
];
/** How a title says so itself. People write so too, so it counts only in a title that tells of nothing else. */
const ENDINGS = [/ is (?:UP|OK)[\s*.!]*$/, pattern` ${anyText(({ tone }) => tone.isBack)}[\s*.!]*$`];
const TROUBLE = wordPattern(({ tone, failure, grammar }) => [
  ...tone.outage,
  ...failure.complaint,
  ...(grammar.not ?? []),
]);
const BY_PERSON = wordPattern(({ tone, grammar }) => [
  ...tone.request,
  ...grammar.firstPerson,
  ...(tone.awaiting ?? []),
]);
const STILL_BROKEN = wordPattern(({ support }) => support.stillBroken);
const MAX_WORDS_BEFORE_ENDING = 4;

const WISH = wordPattern(({ tone }) => tone.wish);
const OBJECTS = wordPattern(({ support, grammar }) => [...support.stillBroken, ...(grammar.but ?? [])]);
const SAYS_OVER = [pattern`${OVER}|${anyText(({ tone }) => tone.isBack)}`, /\b(?:OK|UP)\b/];
/** "Host: db-1", or "severity = critical". */
const LISTED_VALUE = /^[^\n:=]{2,30}(?:: | ?= ?)\S/gm;
const MIN_LISTED = 2;
/** A number with a unit, a fraction or a comparison, or an address. */
const MEASURED = /\d ?(?:%|°|m?s\b|min|[MG]B)|\d[.,]\d|[<>=] ?\d|https?:/;
/** A body with this many telling words has something of its own to say. */
const OWN_MATTER = 5;
const OPENING = 400;

const saysOver = (text: string): boolean => SAYS_OVER.some((words) => words.test(text));

/** A monitor's body lists values, measures something, repeats its title, or says that the alert is over. */
function isByPerson({ summary, description }: TicketContent): boolean {
  const opening = description.slice(0, OPENING);
  if ((opening.match(LISTED_VALUE)?.length ?? 0) >= MIN_LISTED) return false;
  const [firstSentence = ''] = opening.split(/(?<=[.!?]) /);
  if (WISH.test(summary) || OBJECTS.test(opening)) return true;
  if (speaksOfSelf(firstSentence) && !saysOver(firstSentence)) return true;
  const [title, own] = [tellingWordsOf(summary), tellingWordsOf(opening)];
  const repeatsTitle = 2 * [...title].filter((word) => own.has(word)).length >= title.size;
  return own.size >= OWN_MATTER && !repeatsTitle && !saysOver(opening) && !MEASURED.test(opening);
}

/** What makes a summary an all-clear, if it is one. A person's ticket is none, whatever its summary says. */
export function allClearIn(ticket: TicketContent): string | undefined {
  const { summary } = ticket;
  const { isReply, forwards } = prefixesOf(summary);
  if (isReply || forwards > 0 || summary.includes('?') || STILL_BROKEN.test(summary)) return undefined;
  const isPlain = ({ index }: RegExpExecArray): boolean =>
    !TROUBLE.test(summary) &&
    !BY_PERSON.test(summary) &&
    summary.slice(0, index).split(' ').length <= MAX_WORDS_BEFORE_ENDING;
  const endings = ENDINGS.map((ending) => ending.exec(summary)).filter((found) => found && isPlain(found));
  const label = [...LABELS.map((one) => one.exec(summary)), ...endings].find(Boolean)?.[0];
  return label && !isByPerson(ticket) ? label : undefined;
}
