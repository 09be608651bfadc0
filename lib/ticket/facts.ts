// What an engineer would copy out of a ticket first. Every repetition here is bounded.

import { cut, oneLine } from '../support/text.js';
import type { MaskedTicket } from './read.js';
import { ticketText } from './ticket.js';

const MAX_CHARACTERS = 50_000;
const MAX_OF_A_KIND = 3;
const MAX_FACTS = 8;

const REASON =
  '(?: (?:[a-z]{2,20}(?:_[a-z]{2,20}){1,4}|Unauthorized|Forbidden|Not Found|Bad Request|Bad Gateway|Too Many Requests|Internal Server Error|Service Unavailable|Gateway Time-?out))';
/** "Returns 500 rows" is a count: a plural or a unit follows. */
const NOT_A_COUNT =
  '(?![\\d%]|[.,]\\d| ?(?:s|[kmg]b|(?!errors|responses|status|as|is|was)[a-z]+s)\\b| ?[条个次元行笔张封人])';

/** Each kind's patterns. A pattern's fact is its first group, or else its whole match. */
const KINDS: RegExp[][] = [
  // Error codes. A bare 404 may be a room.
  [
    new RegExp(`\\b[45]\\d\\d${REASON}`, 'gi'),
    new RegExp(
      `(?:\\b(?:http(?:/[\\d.]{1,3})?|status|code|error|return(?:s|ed|ing)?|answers|gives|gets?|getting|got)|返回|状态码|错误码|报错?)[\\s:："=]{0,4}(?:an? )?([45]\\d\\d)${NOT_A_COUNT}`,
      'gi',
    ),
    /\b([45]\d\d) ?(?:error\b|错误)/gi,
    /(?:\berr(?:or)?[ _]?code|错误码)[\s:："=]{1,4}((?=[\w.-]{0,40}[\d_])\w[\w.-]{1,40}\w)/gi,
    /\b(?:[A-Z][A-Za-z]{1,50}(?:Exception|Error)|E(?:CONN[A-Z]{3,10}|TIMEDOUT|NOTFOUND|PIPE|ACCES|NOENT)|ERR_[A-Z_]{3,40}|ORA-\d{5}|AADSTS\d{5,7}|0x[\dA-Fa-f]{8})\b/g,
  ],
  // Endpoints, without their query.
  [
    /\b(?:GET|POST|PUT|PATCH|DELETE) (?:https?:\/)?\/[\w/.:{}~-]{0,100}[\w}]/g,
    /(?<=^|[^\w/]|\.[a-z]{2,6})\/(?:v\d|api)\/[\w/.{}-]{0,100}[\w}]/g,
  ],
  // Request ids.
  [
    /(?:\b(?:request|trace|correlation|log)|请求)[ _-]?id[\s:："=#]{0,4}(?:is |是|为)?\s?(?=[\w-]{0,64}\d)[\w-]{6,64}/gi,
    /\breq[_-](?=\w{0,64}\d)\w{4,64}/g,
  ],
  // Versions.
  [/(?:\b(?:sdk|client|cli|app|version)|版本)[ :：]{0,2}v?\d{1,4}(?:\.\d{1,4}){1,3}/gi],
];

export function factsOf(ticket: MaskedTicket): string[] {
  const text = ticketText(ticket).slice(0, MAX_CHARACTERS);
  const facts: string[] = [];
  const isNew = (fact: string): boolean => !facts.some((known) => known.toLowerCase().includes(fact.toLowerCase()));
  for (const patterns of KINDS) {
    const before = facts.length;
    for (const match of patterns.flatMap((pattern) => [...text.matchAll(pattern)])) {
      const fact = oneLine(match[1] ?? match[0]).replace(/"\s?:\s?"?/, ' ');
      if (facts.length - before < MAX_OF_A_KIND && isNew(fact)) facts.push(fact);
    }
  }
  // A short portal answer, such as a region or a plan, is a fact as it stands.
  const answers = ticket.fields
    .filter(({ value }) => value && value.length <= 40 && !value.includes('[masked]') && isNew(value))
    .slice(0, MAX_OF_A_KIND);
  return [...facts, ...answers.map(({ name, value }) => oneLine(`${cut(name, 40)}: ${value}`))].slice(0, MAX_FACTS);
}

/** The error and the frames nearest to it: the top of a Java or JavaScript trace, the bottom of a Python one. */
export function stackHeadOf(ticket: MaskedTicket): string | undefined {
  const lines = ticketText(ticket)
    .slice(0, MAX_CHARACTERS)
    .split('\n')
    .filter((line) => /[^\s~^]/.test(line))
    .map((line) => cut(line, 160));
  const isFrame = (line: string): boolean => /^\s*at .*(?:\w\.\w+\(.*\)|\.[a-z]+:\d+)/.test(line);
  const first = lines.findIndex(isFrame);
  if (first > 0) return [lines[first - 1], ...lines.slice(first, first + 2).filter(isFrame)].join('\n');
  const last = lines.findLastIndex((line) => /^\s*File ".*", line \d+/.test(line));
  return last < 0 ? undefined : lines.slice(last, last + 3).join('\n');
}
