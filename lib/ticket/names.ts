// The names in a ticket: of jobs, hosts, errors and endpoints. They are the same in any language.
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

function namesIn(text: string): string[] {
  return matchesIn(text, WORD).flatMap(([word]) => (isName(word) ? word.toLowerCase() : []));
}

const JOB = /\b(?:cron ?)?job\b|\b(?:batch|dag|pipeline)\b|作业|作業|任务|任務|ジョブ|バッチ/i;
const AFTER_JOB = /^(?: name)?[\s:："'“„「[(]{0,3}([\w.-]+\w)/;
const BEFORE_JOB = /([\w.-]+\w)["'”“」)\]]?[ -]?$/;
/** A date or a serial number that tells one run of a job from the next. */
const ONE_RUN = /[_.-]?(?:\d{8}|20\d\d-\d\d-\d\d).*/;

/** The name beside the word "job", or else the title's last. */
function jobIn(title: string): string | undefined {
  const match = JOB.exec(title);
  if (!match) return undefined;
  const after = AFTER_JOB.exec(title.slice(match.index + match[0].length))?.[1];
  const before = BEFORE_JOB.exec(title.slice(0, match.index).slice(-80))?.[1];
  const beside = [after, before].find((word) => word && (isName(word) || /^[a-z]{3,}-[a-z]{3}/i.test(word)));
  return (beside?.toLowerCase() ?? namesIn(title).at(-1))?.replace(ONE_RUN, '');
}

export interface Names {
  /** The job that the title is about. */
  job?: string;
  /** Of errors, and the title's others: each says what the ticket is about. */
  main: string[];
  /** Those that many unlike problems share: statuses, exceptions, endpoints, and whatever the story mentions. */
  other: string[];
}

/** An error's own number, such as ORA-01555 or 0x80070005. A status has only three digits. */
const isErrorNumber = (name: string): boolean => /\d{4}/.test(name) && !name.includes('/');

export function namesOf(ticket: MaskedTicket): Names {
  const facts = errorsAndCallsIn(ticketText(ticket).slice(0, MAX_READ)).map((fact) => fact.toLowerCase());
  const main = new Set([...namesIn(ticket.summary), ...facts.filter(isErrorNumber)]);
  const other = new Set([...facts, ...namesIn(ticket.description.slice(0, OPENING))]);
  return {
    job: jobIn(ticket.summary),
    main: [...main].slice(0, MAX_NAMES),
    other: [...other].filter((name) => !main.has(name)).slice(0, MAX_NAMES),
  };
}
