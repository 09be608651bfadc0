// What the history keeps of a ticket beside its title. All of it is hashed, but for its team, its language and when it was resolved.

import { entriesOf } from '../language/match.js';
import { cut, oneLine } from '../support/text.js';
import { fixIn } from '../ticket/fix/choose.js';
import { withoutKeys } from '../ticket/key.js';
import { languageOf } from '../ticket/language.js';
import { withCurrentMatter } from '../ticket/news.js';
import { oneOf } from '../ticket/patterns.js';
import { quotable } from '../ticket/quote.js';
import type { MaskedTicket } from '../ticket/read.js';
import { richText } from '../ticket/rich-text.js';
import { isSamePerson, type Person, personId, type Ticket, type TicketContent, valuesOf } from '../ticket/ticket.js';
import { type Tone, toneOf } from '../ticket/tone.js';
import { wordsOf } from '../ticket/words.js';
import { type Citations, citationsOf } from './citations.js';
import { hash, type Terms, termsOf } from './terms.js';
import { hashAnswers } from './usual-answers.js';

/** A macro is among a ticket's last comments. */
const CLOSING_COMMENTS = 4;
const MAX_CLOSING_SENTENCES = 30;
/** A long thread's first answers are indexed too, since they often hold the fix. */
const OPENING_COMMENTS = 2;
const MAX_REPLY_WORDS = 200;
export const MAX_COMMENT = 4000;

/** What version 0.1.0 stored has only the terms. */
export interface Digest extends Terms, Partial<Citations> {
  /** The hash of the ticket's key, by which others cite it. */
  key?: number;
  resolvedAt?: number;
  reporter?: number;
  /** Whoever filed it for the reporter. */
  creator?: number;
  tone?: Tone;
  /** The tag of its language, if that could be told. */
  language?: string;
  /** The portal's answers, each with its question. */
  answers?: number[];
  /** The people whom this ticket shows to be staff. */
  staff?: number[];
  /** The sentences of the ticket's last comments, once it is resolved. */
  closing?: number[];
  /** Whether one of the comments seems to tell the cause or the fix. */
  hasFix?: boolean;
  /** The ticket's team, by the name of each field that may hold one. */
  teams?: Record<string, string | null>;
}

export function hashPerson(person: Person | undefined): number | undefined {
  const id = personId(person);
  return id === undefined ? undefined : hash(id);
}

const GREETINGS = entriesOf(({ signature }) => signature.greeting).map(
  (word) => word.charAt(0).toUpperCase() + word.slice(1),
);
/** What is filled into a macro: a ticket's key, a number, or a person's name. */
const FILLED_IN = new RegExp(
  String.raw`\b[A-Z]+-\d+|\d+|(?<=,\s|^${oneOf(...GREETINGS)} )\p{Lu}\p{Ll}+(?=[,.!]|$)`,
  'gu',
);

/** The same hash for each use of a macro, whatever was filled into it. */
export function hashSentence(sentence: string): number {
  const fixedPart = sentence.replace(FILLED_IN, '');
  return hash(wordsOf(fixedPart).join(' ') || sentence);
}

function teamOf(ticket: Ticket, masked: MaskedTicket, field: string): string | undefined {
  const [name] = valuesOf(ticket, field);
  // Data Center may give a team's id alone.
  return name && !/^\d+$/.test(name) ? cut(oneLine(masked.mask(name)), 80) : undefined;
}

/** Tells whether a text has a word of the ticket's own. */
export function topicTest({ summary, description }: TicketContent): (text: string) => boolean {
  return (text) => {
    const topic = new Set(wordsOf(`${summary}\n${description.slice(0, 1000)}`));
    return wordsOf(text).some((word) => topic.has(word));
  };
}

/** Digests a resolved ticket's comments. All but customers count as staff, and macros stay: only the whole project shows those. */
function threadOf(
  ticket: Ticket,
  masked: MaskedTicket,
): Pick<Digest, 'closing' | 'hasFix' | 'replies' | keyof Citations> {
  const byStaff = ticket.remarks.filter(({ by }) => by !== 'customer');
  const read = byStaff.filter((_, index) => index < OPENING_COMMENTS || index >= byStaff.length - CLOSING_COMMENTS);
  const turns = read.map(({ body }) => ({ isByStaff: true, sentences: quotable(richText(body, MAX_COMMENT), masked) }));
  const closing = new Set(turns.slice(-CLOSING_COMMENTS).flatMap(({ sentences }) => sentences.map(hashSentence)));
  const words = turns.flatMap(({ sentences }) =>
    wordsOf(withoutKeys(sentences.join('\n'), ticket.projectKey).normalize('NFKC')),
  );
  return {
    closing: [...closing].slice(-MAX_CLOSING_SENTENCES),
    hasFix: turns.length > 0 && fixIn(turns, topicTest(masked)) !== undefined,
    replies: words.slice(0, MAX_REPLY_WORDS).map(hash),
    ...citationsOf(ticket),
  };
}

export function digestOf(ticket: Ticket, masked: MaskedTicket, teamFields: string[]): Digest {
  const { people, remarks } = ticket;
  const current = withCurrentMatter(masked);
  const staff = [...(people.assignee ?? []), ...remarks.filter(({ by }) => by === 'staff').map(({ author }) => author)];
  return {
    ...termsOf(current, people.reporter?.[0]?.displayName),
    key: hash(ticket.key),
    resolvedAt: ticket.resolvedAt,
    reporter: hashPerson(people.reporter?.[0]),
    creator: isSamePerson(people.creator?.[0], people.reporter?.[0]) ? undefined : hashPerson(people.creator?.[0]),
    tone: toneOf(current, people.reporter?.[0]),
    language: languageOf(current),
    answers: hashAnswers(masked.fields),
    staff: [...new Set(staff.flatMap((person) => hashPerson(person) ?? []))],
    ...(ticket.done && threadOf(ticket, masked)),
    teams: Object.fromEntries(teamFields.map((field) => [field, teamOf(ticket, masked, field) ?? null])),
  };
}

/** The digest as it was before the ticket was resolved. */
export function whileOpen({
  closing: _closing,
  hasFix: _hasFix,
  replies: _replies,
  cites: _cites,
  sameAs: _sameAs,
  ...open
}: Digest): Digest {
  return open;
}
