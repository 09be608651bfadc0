// Whether a number is an HTTP status that the reporter gets. It may as well be a room, a price, a line or a telephone.

import { anyText, anyWord, wordPattern } from '../language/match.js';
import { anyOf, matchesIn, oneOf, pattern, words } from './patterns.js';

const NUMBER = /(?<![A-Za-z\d])(4(?:0\d|1\d|2[1-9]|31|51|99)|5(?:0\d|1[01]|2\d))(?:'?s|er|ing)?(?![A-Za-z\d])/g;

const REASON = words`
  bad request, unauthori[sz]ed, forbidden, (?:page )?not found, method not allowed, request time-?out, conflict, locked,
  unprocessable, too many requests, internal server error, server error, bad gateway, gateway time-?out,
  service (?:temporarily )?unavailable`;

/** What follows a status: its reason, or an API's own code such as invalid_token. */
export const STATUS_REASON = pattern`^ (?:${REASON}|[a-z]{2,20}(?:_[a-z]{2,20}){1,4})\b`;

// Each pattern below is tried on a few words before the number, or after it.

/** The number is part of a longer one, a price, a key, a path or a place in a file. */
const GLUED_BEFORE =
  /(?:[$€£¥￥#+]\s?|[\w)]-|\b(?!http|status|err|code)[a-z]+_|\d[.,:/]|\.\w{1,5}[:(]|\w\/|\d{2} |-)$/i;
const GLUED_AFTER = /^(?:[.,:/-]\d|\) ?\d{3}|\(k\)| \d{3}[ -]?\d{2,4}\b(?! ["-])| ?[%€$£°])/;

/** A unit, or things that are being counted. */
const COUNTED = pattern`^ ?(?:ms|s|[kmgt]b|mbps|km|kg|eur|usd|euro)\b|^${anyWord(({ numbers }) => numbers.counted)}`;
const COUNTS = pattern`${anyWord(({ numbers }) => numbers.counts)} $`;

/** The reporter says that they don't get the status. */
const DENIED_BEFORE = anyOf(
  pattern`${anyWord(({ numbers }) => numbers.denial)}(?: (?:${anyText(({ numbers }) => numbers.afterDenial)}|[45]\d\ds?,?))* $`,
  pattern`${anyText(({ numbers }) => numbers.deniedBefore)}$`,
);
const DENIED_AFTER = pattern`^${anyText(({ numbers }) => numbers.deniedAfter)}`;

const STATUS = oneOf(
  String.raw`\bhttp(?:/[\d.]{1,3}"?)?`,
  anyWord(({ numbers }) => numbers.statusLabel),
);
const SAYS_STATUS = pattern`${STATUS}["']?(?:[\s:：=([「"'#-]|${anyText(({ numbers }) => numbers.particle)}){0,4}$`;

const GETS = `${anyWord(({ numbers }) => numbers.gets)}(?: ${anyText(({ numbers }) => numbers.filler)})*`;
const SAYS_GETTING = pattern`(?:${GETS}|${anyWord(({ numbers }) => numbers.article)})[\s"'“「(:：]{0,3}$`;
const NAMED_AFTER = pattern`^[\s"'”)\]:-]{0,3}(?:${REASON}|${anyWord(({ numbers }) => numbers.statusNoun)})`;

/** Words about web calls. In their sentence, a number that nothing else explains is a status. */
const ABOUT_CALLS = anyOf(
  wordPattern(({ numbers }) => numbers.aboutCalls),
  /\/v\d/,
);
/** Words that make the number a name or an amount. */
const NAMES_IT = pattern`${anyWord(({ numbers }) => numbers.numbered)}\.?[\s:：=#]{0,3}$`;
/** As in the summary "401 on login". */
const GOES_ON = pattern`^ ${anyWord(({ numbers }) => numbers.goesOn)}`;

/** The other statuses of a list, such as "502/503" or "401, 403". */
const SEPARATOR = oneOf(
  '[/,、]',
  anyText(({ grammar }) => grammar.or),
  anyText(({ grammar }) => grammar.and),
);
const LISTED_BEFORE = pattern`(?:\b[45]\d\ds? ?${SEPARATOR} ?)+$`;
const LISTED_AFTER = pattern`^(?: ?${SEPARATOR} ?[45]\d\ds?\b)+`;

function isStatus(before: string, after: string, isPlural: boolean): boolean {
  if (/HTTP(?:\/[\d.]+"?| Error) $/i.test(before)) return true;
  const lead = before.replace(LISTED_BEFORE, '');
  const trail = after.replace(LISTED_AFTER, '');
  if (DENIED_BEFORE.test(before) || DENIED_AFTER.test(trail) || GLUED_AFTER.test(trail)) return false;
  if (SAYS_STATUS.test(lead)) return !COUNTED.test(trail);
  if (GLUED_BEFORE.test(lead)) return false;
  if (STATUS_REASON.test(trail)) return true;
  const countsCalls = COUNTS.test(lead) && /^ (?:errors|re[a-z]+s)/.test(trail);
  if (countsCalls || COUNTED.test(trail)) return false;
  if (isPlural || SAYS_GETTING.test(lead)) return true;
  if (NAMES_IT.test(lead)) return false;
  const standsAlone = !/[\p{L}\d]/u.test(lead) && (!/\p{L}/u.test(trail) || GOES_ON.test(trail));
  return standsAlone || NAMED_AFTER.test(trail) || ABOUT_CALLS.test(`${lead} ${trail}`);
}

const SENTENCE_END = pattern`\n|[.!?] (?<!${anyWord(({ grammar }) => grammar.abbreviations)}..)|。`;

export function isStatusNumber(text: string): boolean {
  return /^\d{3}$/.test(text) && text.search(NUMBER) === 0;
}

/** Each status in the text, with the words after it. */
export function statusCodesIn(text: string): { code: string; after: string }[] {
  return matchesIn(text, NUMBER).flatMap(({ 0: whole, 1: code = '', index }) => {
    const before =
      text
        .slice(Math.max(0, index - 80), index)
        .split(SENTENCE_END)
        .at(-1) ?? '';
    const after = text.slice(index + whole.length, index + 80).split(SENTENCE_END)[0] ?? '';
    return isStatus(before, after, whole !== code) ? { code, after } : [];
  });
}
