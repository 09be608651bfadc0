// What an engineer would copy out of a ticket first. Every repetition here is bounded.

import { anyWord, wordPattern } from '../language/match.js';
import { cut, oneLine } from '../support/text.js';
import { ERRORS } from './error-forms.js';
import { entriesOf, errorLines } from './log-file.js';
import { matchesIn } from './patterns.js';
import type { MaskedTicket } from './read.js';
import { REQUEST_ID } from './secrets/mask.js';
import { MASK } from './secrets/secret.js';
import { isNumberedName } from './secrets/word-shapes.js';
import { isStatusNumber, STATUS_REASON, statusCodesIn } from './status-codes.js';
import { type Answer, labelledText, type TicketFile } from './ticket.js';

const MAX_OF_A_KIND = 3;
const MAX_FACTS = 8;

const CALL = /\b(?:GET|POST|PUT|PATCH|DELETE) (?:https?:\/)?\/[\w/.:{}~-]{0,100}[\w}]/g;
const API_PATH = /(?<=^|[^\w/]|\.[a-z]{2,6})\/(?:v\d|api)\/[\w/.{}-]{0,100}[\w}]/g;
const VERSION = new RegExp(
  String.raw`${anyWord(({ technical }) => technical.version)}[ :：]{0,2}v?\d{1,4}(?:\.\d{1,4}){1,3}`,
  'gi',
);
const ABOUT_MACHINE = wordPattern(({ forms }) => forms.aboutMachine);

const writtenIn = (ticket: MaskedTicket): string => `${labelledText(ticket)}\n${ticket.earlierMail ?? ''}`;

/** Each match's first group, or else all of it. */
function matches(text: string, ...patterns: RegExp[]): string[] {
  return patterns.flatMap((pattern) => matchesIn(text, pattern).map((match) => match[1] ?? match[0]));
}

function statuses(text: string): string[] {
  const all = statusCodesIn(text).map(({ code, after }) => code + (STATUS_REASON.exec(after)?.[0] ?? ''));
  // "401 invalid_token" says more than "401".
  return all.sort((a, b) => Number(b.length > 3) - Number(a.length > 3));
}

/** Errors, endpoints without their query, request ids, and versions. */
const KINDS: ((text: string) => string[])[] = [
  (text) => [...statuses(text), ...matches(text, ...ERRORS)],
  (text) => matches(text, CALL, API_PATH),
  (text) => matchesIn(text, REQUEST_ID).map(([whole, id = '']) => (/^req[_-]/i.test(id) ? id : whole)),
  (text) => matches(text, VERSION),
];

function pathsIn(text: string): string[] {
  return matches(text, CALL, API_PATH).map((call) => call.replace(/^\w+ (?:https?:\/\/[^/]*)?/, ''));
}

/** Errors' codes and names. An error's number comes without its label. */
export function errorNamesIn(text: string): string[] {
  return matches(text, ...ERRORS).map((error) => error.replace(/^\D+[ :#'"-](?=\d+$)(?<!^ORA-)/, ''));
}

/** Each error and endpoint by its bare name, so that two tickets' can be compared. */
export function errorsAndCallsIn(text: string): string[] {
  const statusCodes = statusCodesIn(text).map(({ code }) => code);
  return [...statusCodes, ...errorNamesIn(text), ...pathsIn(text)].filter(Boolean);
}

/** A log is mostly calls that went well. So its other lines count only if they leave little doubt which is meant. */
function inFile({ text = '', isMail, picture }: TicketFile, find: (text: string) => string[]): string[] {
  // A mail is among what people wrote, and no more of a picture is copied than its error.
  if (isMail) return [];
  if (picture) return find(picture.errorLine ?? '');
  const inErrors = find(errorLines(text).join('\n'));
  if (inErrors.length > 0) return inErrors;
  const all = [...new Set(find(entriesOf(text).join('\n')))];
  return all.length <= 2 ? all : [];
}

/** A bare number may be somebody's, and a word with a number their password, unless the question is about a machine. */
function mayBePrivate({ name, value, isChoice }: Answer): boolean {
  return (
    !isChoice && !ABOUT_MACHINE.test(name) && !isNumberedName(value) && /^(?:[\d -]{4,}|[a-z]{5,}\d+)$/i.test(value)
  );
}

/** What a ticket can be looked up by. Each has so strict a shape that it is safe inside a quoted query. */
export interface Identifiers {
  /** Letters, digits, `_` and `-`. */
  requestId?: string;
  /** An error's code or name, or else its HTTP status. It may also have dots. */
  errorCode?: string;
  /** A path, without its method or query. It may also have dots and slashes. */
  endpoint?: string;
}

/** The first of each kind. What people wrote comes before their files. */
export function identifiersOf(ticket: MaskedTicket): Identifiers {
  const first = (shape: RegExp, find: (text: string) => string[]): string | undefined =>
    [...find(writtenIn(ticket)), ...ticket.files.flatMap((file) => inFile(file, find))].find((found) =>
      shape.test(found),
    );
  const codeShape = /^\w[\w.-]{1,59}$/;
  return {
    requestId: first(/^\w[\w-]{5,79}$/, (text) => matches(text, REQUEST_ID)),
    errorCode:
      first(codeShape, errorNamesIn) ?? first(codeShape, (text) => statusCodesIn(text).map(({ code }) => code)),
    endpoint: first(/^(?:\/\w[\w.-]*)+$/, pathsIn),
  };
}

export function factsOf(ticket: MaskedTicket): string[] {
  const written = writtenIn(ticket);
  const facts: string[] = [];
  const isNew = (fact: string): boolean => !facts.some((known) => known.toLowerCase().includes(fact.toLowerCase()));
  for (const find of KINDS) {
    const before = facts.length;
    const add = (found: string, source = ''): void => {
      const fact = oneLine(found).replace(/"\s?:\s?"?|["']/, ' ');
      if (facts.length - before < MAX_OF_A_KIND && isNew(fact)) facts.push(oneLine(fact + source));
    };
    // A bare "500" tells nothing that the ticket does not. From a file, it saves opening that.
    for (const found of find(written)) if (!isStatusNumber(found)) add(found);
    for (const file of ticket.files) for (const found of inFile(file, find)) add(found, ` (${cut(file.name, 60)})`);
  }
  // A short portal answer, such as a region or a plan, is a fact as it stands.
  const answers = ticket.fields
    .filter(({ value }) => value && value.length <= 40 && !value.includes(MASK) && isNew(value))
    .filter((answer) => !mayBePrivate(answer) && !isStatusNumber(answer.value))
    .slice(0, MAX_OF_A_KIND);
  return [...facts, ...answers.map(({ name, value }) => oneLine(`${cut(name, 40)}: ${value}`))].slice(0, MAX_FACTS);
}
