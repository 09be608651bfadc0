// The names in a ticket: of jobs, hosts, errors and endpoints. They are the same in any language.

import { exactPattern, wordPattern } from '../language/match.js';
import { errorsAndCallsIn } from './facts.js';
import { anyOf, matchesIn } from './patterns.js';
import type { MaskedTicket } from './read.js';
import { ticketText } from './ticket.js';

/** What a ticket is about is named early. */
const OPENING = 500;
const MAX_READ = 4000;
const MAX_NAMES = 12;

/** Letters and digits, perhaps joined by `_`, `-` or a dot. */
const WORD = /[a-z\d]+(?:[_.-][a-z\d]+)*/gi;
const NO_NAME = anyOf(
  // A quantity, a time or a version.
  /^[\d.-]+(?:[a-z]{1,4})?$|^\d{4}-\d\d-\d\dT|^v\d+(?:\.|$)/,
  // What is in one ticket only, or is part of any mail.
  /^req[_-]|^image\d|\.(?:png|jpe?g|gif)$/,
);

/** Such as db-1, lhqsm674 or nightly_billing. */
function isName(word: string): boolean {
  return word.length >= 4 && word.length <= 80 && /[\d_]/.test(word) && !NO_NAME.test(word);
}

function nameLikeWords(text: string): string[] {
  return matchesIn(text, WORD).flatMap(([word]) => (isName(word) ? word.toLowerCase() : []));
}

const JOB = wordPattern(({ technical }) => technical.job);
const FAILS = wordPattern(({ failure }) => failure.ofJob);
const AFTER_JOB = /^(?: name)?[\s:："'“„「[(]{0,3}([\w.-]+\w)/;
const BEFORE_JOB = /([\w.-]+\w)["'”“」)\]]?[ -]?$/;
/** What follows "job" in a sentence that does not name it there. */
const NO_JOB = exactPattern(({ technical }) => technical.noJobName);
/** A date or a serial number that tells one run of a job from the next. */
const ONE_RUN = /[_.-]?(?:\d{8}|20\d\d-\d\d-\d\d).*/;

/** The name beside the word "job", one that begins with it, or one that is announced by a colon. */
function jobIn(title: string): string | undefined {
  const match = JOB.exec(title);
  const rest = match ? title.slice(match.index + match[0].length) : '';
  const after = AFTER_JOB.exec(rest)?.[1];
  const before = match ? BEFORE_JOB.exec(title.slice(0, match.index).slice(-80))?.[1] : undefined;
  const named = [after, before, /\bjob[_-]?\d\w*/i.exec(title)?.[0], /^ in \S+: ([\w.-]+\w)$/.exec(rest)?.[1]];
  const looksLikeJob = (word: string): boolean => isName(word) || /^[a-z]{3,}-[a-z]{3}|[a-z][A-Z]/.test(word);
  // An everyday word is a job's name only in the report of its failure.
  const [job] = [...named.filter((word) => word && looksLikeJob(word)), FAILS.test(rest) && after].filter(
    (word) => word && !NO_JOB.test(word),
  );
  return job ? job.toLowerCase().replace(ONE_RUN, '') : undefined;
}

export interface Names {
  /** The job that the title is about. */
  job?: string;
  /** Errors' numbers, and the title's names that have a digit: each says what the ticket is about. */
  main: string[];
  /** Names that unrelated problems share: statuses, exceptions, endpoints, products, and those in the description. */
  other: string[];
}

const PRODUCT =
  /^(?:win(?:dows)?|office|[om]|ios|macos|iphone|android|excel|outlook|python|java|jdk|ipv|utf|vip)-?\d+$/;

/** An error's own code, such as ORA-01555, 0x80070005 or DUTY_CODE_MISSING. A status has only three digits. */
const isErrorCode = (name: string): boolean => /\d{4}|_.+_/.test(name) && !name.includes('/');

export function namesIn(ticket: MaskedTicket): Names {
  const pictured = ticket.files.flatMap(({ picture }) => picture?.errorLine ?? []);
  const facts = errorsAndCallsIn(
    [...pictured, ticketText(ticket), ticket.earlierMail].join('\n').slice(0, MAX_READ),
  ).map((fact) => fact.toLowerCase());
  const inTitle = nameLikeWords(ticket.summary);
  const main = new Set([
    ...inTitle.filter((name) => /\d/.test(name) && !PRODUCT.test(name)),
    ...facts.filter(isErrorCode),
  ]);
  const other = new Set([...inTitle, ...facts, ...nameLikeWords(ticket.description.slice(0, OPENING))]);
  return {
    job: jobIn(ticket.summary),
    main: [...main].slice(0, MAX_NAMES),
    other: [...other].filter((name) => !main.has(name)).slice(0, MAX_NAMES),
  };
}
