// Whatever an analyser returns is treated as untrusted text.
import { z } from 'zod';
import type { Advice, AnalyzerResult, Reference } from '../note/advice.js';
import { type Findings, linkedTickets } from '../note/findings.js';
import { groupBy } from '../support/lists.js';
import { clean, cut, fold } from '../support/text.js';
import { identifiersOf } from '../ticket/facts.js';
import { projectOf } from '../ticket/key.js';
import type { MaskedTicket } from '../ticket/read.js';
import { keepingRequestId } from '../ticket/secrets/mask.js';
import { ticketText } from '../ticket/ticket.js';
import { wordsOf } from '../ticket/words.js';
import { AnalyzerFailure } from './failure.js';

const MAX_PICKS = 10;
/** A ticket of fewer characters is read at a glance. */
const SHORT_TICKET = 400;
/** A text only repeats the ticket if the ticket has this share of its words. */
const REPEATED = 0.6;

/** What the analyser was given. */
interface Asked {
  key: string;
  ticket: MaskedTicket;
  findings: Findings;
  pool: Reference[];
}

/** The schema of advice. Text is masked before it is truncated, so that a cut cannot hide a secret from the masking. */
function safeSchema(scrub: (text: string) => string): z.ZodType<Advice> {
  const text = (limit: number): z.ZodType<string> =>
    z.string().transform((value) => cut(scrub(clean(value)).trim(), limit));
  const list = <T>(item: z.ZodType<T>, limit: number): z.ZodType<T[] | undefined> =>
    z
      .array(item)
      .transform((items) => items.slice(0, limit))
      .optional();
  return z.object({
    picks: list(z.object({ key: z.string(), sentences: z.array(z.int()).optional() }), MAX_PICKS),
    urgency: text(200).optional(),
    translation: text(300).optional(),
    summary: text(400).optional(),
    firstStep: text(240).optional(),
    question: text(200).optional(),
    causes: list(
      z.object({
        cause: text(200),
        evidence: text(300).optional(),
        files: list(text(120), 3),
        tickets: z.array(z.string()).optional(),
      }),
      3,
    ),
    nextSteps: list(text(200), 5),
    draftReply: text(800).optional(),
    wasCut: z.boolean().optional(),
    model: z
      .string()
      .transform((name) => cut(clean(name), 60))
      .optional(),
    tokens: z.object({ input: z.int(), output: z.int() }).optional(),
  });
}

/** Names that only look like ticket keys. */
const STANDARDS = /^(UTF|UTC|GMT|SHA|AES|RSA|TLS|ISO|RFC|CWE|GPT|HTTP|JDK|ORA|ERR)$/;

/** Returns a function that masks a text, and blanks the keys of tickets that the analyser was not given. */
function scrubberOf({ ticket }: Asked, known: Set<string | undefined>, projects: string[]): (text: string) => string {
  const isInvented = (key: string): boolean => {
    const project = projectOf(key);
    const looksLikeKey =
      projects.includes(project.toUpperCase()) || (project === project.toUpperCase() && !STANDARDS.test(project));
    return looksLikeKey && !known.has(key.toUpperCase()) && !ticketText(ticket).includes(key);
  };
  const mask = keepingRequestId(ticket.mask, identifiersOf(ticket).requestId);
  return (text) =>
    mask(text).replace(/(?<![\w-])[A-Za-z]\w{1,20}-\d+(?![\w-])/g, (key) =>
      isInvented(key) ? '(unverified ticket)' : key,
    );
}

/** Drops a pick or a sentence that was not offered. If that drops them all, the built-in choice stands. */
function referencesOf(picks: NonNullable<Advice['picks']>, pool: Reference[]): Reference[] | undefined {
  const references = groupBy(picks, ({ key }) => fold(key)).flatMap(([{ key, sentences = [] }]): Reference | [] => {
    const reference = pool.find((one) => fold(one.key) === fold(key));
    if (!reference || reference.kind === 'article') return reference ?? [];
    const offered = sentences.flatMap((index) => reference.sentences?.[index] ?? []);
    return { ...reference, sentences: offered.length > 0 ? offered : undefined };
  });
  return references.length === 0 && picks.length > 0 ? undefined : references;
}

/** Whether a text says little but what a short ticket says itself. */
function repeats(text: string, ticket: MaskedTicket): boolean {
  const written = ticketText(ticket);
  const known = new Set(wordsOf(written));
  const words = wordsOf(text);
  return written.length < SHORT_TICKET && words.filter((word) => known.has(word)).length >= REPEATED * words.length;
}

export function vet(answer: unknown, asked: Asked, projects: string[]): AnalyzerResult {
  const { key: ownKey, ticket, findings, pool } = asked;
  // Only these tickets are known to exist and to be safe to show to this note's readers.
  const known = new Set([
    ownKey,
    findings.burst?.first?.key,
    ...[...linkedTickets(findings), ...pool].map(({ key }) => key),
  ]);
  const parsed = safeSchema(scrubberOf(asked, known, projects)).safeParse(answer);
  if (!parsed.success)
    throw new AnalyzerFailure('its answer was not in the form asked for', { detail: z.prettifyError(parsed.error) });
  const { picks, causes, summary, translation, ...advice } = parsed.data;
  const unlessRepeated = (text?: string): string | undefined => (text && !repeats(text, ticket) ? text : undefined);
  return {
    ...advice,
    summary: unlessRepeated(summary),
    translation: unlessRepeated(translation),
    picks: picks && referencesOf(picks, pool),
    causes: causes
      ?.filter(({ cause, tickets = [] }) => cause && tickets.every((key) => known.has(key)))
      .map((cause) => ({ ...cause, tickets: [...new Set(cause.tickets)] })),
  };
}
