// Tells a monitor's all-clear. It repeats its alert's title, and so reads like the alert itself.
import { anyText, wordPattern } from '../language/match.js';
import { prefixesOf } from './email/subject.js';
import { asks, denies, firstSentenceOf, saysI, wishes } from './email/voice.js';
import { matchesIn, pattern } from './patterns.js';
import type { TicketContent } from './ticket.js';
import { specificWordsOf } from './words.js';

const OVER = anyText(({ tone }) => tone.allClear);
/** How monitors label an all-clear, beside its alert's title. An everyday word counts only in capitals. */
const LABELS = [
  pattern`[[【](?:✅ )?(?:${OVER}|ok|up)(?:[: ] ?\d{1,4}| on \{?\w+:[^\]]{1,200})?[\]】]`,
  pattern`^(?:\[[^\]\d]{1,20}\])?[\W_]{0,6}${OVER}(?: \w{2,5} \d[\dhmsd ]{1,15})? ?[:：|]| \(${OVER}\)[\s*.!]*$`,
  /\[(?:RECOVERY|CLOSED)\]|^[\W_]{0,6}(?:OK|UP|CLEAR|CLOSED|RECOVERY|RECOVERED|RESOLVED)(?:\]| ?:| - )|^\*\* ?RECOVERY |^Monitor is UP:/,
  /^RESOLVED Problem(?= P-\d)|^Azure: Deactivated(?= Severity)|(?<=^Alert '.+') was resolved$/,
  / (?:CRIT|WARN|DOWN|UNKN)\w* -> (?:OK|UP)$|\(now: (?:Up|OK)\)|(?<!NOT) OK \(wa[rs]: |^\*\* .*(?<!NOT) (?:OK|UP) \*\*$/,
];
/** How a title says so itself. People write so too, so it counts only in a title that tells of nothing else. */
const ENDINGS = [/ is (?:UP|OK)[\s*.!]*$/, pattern` ${anyText(({ tone }) => tone.isBack)}[\s*.!]*$`];
const TROUBLE = wordPattern(({ tone, failure, grammar }) => [
  ...tone.outage,
  ...failure.complaint,
  ...(grammar.not ?? []),
]);
const ASKING = wordPattern(({ tone, grammar }) => [...tone.request, ...grammar.firstPerson, ...(tone.awaiting ?? [])]);
const STILL_BROKEN = wordPattern(({ support }) => support.stillBroken);
const MAX_WORDS_BEFORE_ENDING = 4;

const BUT = wordPattern(({ grammar }) => grammar.but);
/** The label that monitors use most, and people least. */
const SURE_LABEL = pattern`^[[【]${OVER}`;
const SAYS_OVER = [pattern`${OVER}|${anyText(({ tone }) => tone.isBack)}`, /\b(?:OK|UP)\b/];
/** "Host: db-1", or "severity = critical". */
const LISTED_VALUE = /^[^\n:=]{2,30}(?:: | ?= ?)\S/gm;
const MIN_LISTED = 2;
/** A number with a unit, a fraction or a comparison, or an address. */
const MEASURED = /\d ?(?:%|°|m?s\b|min|[MG]B)|\d[.,]\d|[<>=] ?\d|https?:/;
/** A body with this many specific words has something of its own to say. */
const OWN_MATTER = 5;
const OPENING = 400;
const MAX_READ = 4000;

const saysOver = (text: string): boolean => SAYS_OVER.some((words) => words.test(text));

/** Whether a person wrote the ticket: they wish or object, or they write prose with none of a monitor's marks. */
function isByPerson({ summary, description }: TicketContent, label: string): boolean {
  const opening = description.slice(0, OPENING);
  const title = summary.replace(label, '').trim();
  const listsValues = (opening.match(LISTED_VALUE)?.length ?? 0) >= MIN_LISTED;
  if (listsValues || (title.includes(' ') && opening.startsWith(title))) return false;
  const first = firstSentenceOf(opening);
  if (wishes(summary) || asks(first) || BUT.test(first) || STILL_BROKEN.test(opening)) return true;
  if (!saysOver(first) && (saysI(first) || BUT.test(opening))) return true;
  if (SURE_LABEL.test(label)) return false;

  const [inTitle, inBody] = [specificWordsOf(title), specificWordsOf(opening)];
  const repeatsTitle = 2 * [...inTitle].filter((word) => inBody.has(word)).length >= Math.max(1, inTitle.size);
  if (repeatsTitle || MEASURED.test(opening)) return false;
  return denies(first) || (inBody.size >= OWN_MATTER && !saysOver(opening));
}

/** What makes a summary an all-clear, if it is one. A person's ticket is none, whatever its summary says. */
export function allClearIn(ticket: TicketContent): string | undefined {
  const { summary } = ticket;
  const { isReply, forwards } = prefixesOf(summary);
  if (isReply || forwards > 0 || summary.includes('?') || STILL_BROKEN.test(summary)) return undefined;
  const isPlain = ({ index }: RegExpExecArray): boolean =>
    !TROUBLE.test(summary) &&
    !ASKING.test(summary) &&
    summary.slice(0, index).split(' ').length <= MAX_WORDS_BEFORE_ENDING;
  const endings = ENDINGS.map((ending) => ending.exec(summary)).filter((found) => found && isPlain(found));
  const label = [...LABELS.map((one) => one.exec(summary)), ...endings].find(Boolean)?.[0];
  return label && !isByPerson(ticket, label) ? label : undefined;
}

/** "Host: db-1", "instance = api-1", "{host:kafka-2}" or "Original problem ID: 901". Monitors label these in English. */
const SUBJECT = /\b(host(?:name)?|instance|server|node|pod|device|resource|problem id) ?[:=] ?([\w.:-]{0,80}\w)/gi;
/** "Host: DOWN" gives a state, and no name. */
const STATE = /^(?:up|down|ok|online|offline|(?:un)?reachable|(?:un)?available|critical|warning)$/;

function subjectsOf({ summary, description }: TicketContent): { label: string; value: string }[] {
  const text = `${summary}\n${description.slice(0, MAX_READ)}`.toLowerCase();
  return matchesIn(text, SUBJECT)
    .map(([, label = '', value = '']) => ({ label, value }))
    .filter(({ value }) => !STATE.test(value));
}

/** False if the two name different hosts, or the like. Many monitors give every host's alert the same title. */
export function mayClear(allClear: TicketContent, alert: TicketContent): boolean {
  const [cleared, alerted] = [subjectsOf(allClear), subjectsOf(alert)];
  // One of the two may leave out the host's domain.
  const isSame = (a: string, b: string): boolean => `${a}.`.startsWith(`${b}.`) || b.startsWith(`${a}.`);
  return cleared.every(({ label }) => {
    const [ours = [], theirs = []] = [cleared, alerted].map((all) => all.filter((one) => one.label === label));
    return theirs.length === 0 || ours.some((one) => theirs.some((other) => isSame(one.value, other.value)));
  });
}
