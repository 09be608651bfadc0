// An analyser adds to the built-in findings. Whatever it returns is treated as untrusted text.

import { z } from 'zod';
import type { Settings } from '../config/settings.js';
import type { Advice, Analyzer, AnalyzerResult, Findings, Usage } from '../note/findings.js';
import { linkedTickets } from '../note/findings.js';
import { SECOND } from '../support/clock.js';
import { messageOf } from '../support/errors.js';
import type { Logger } from '../support/log.js';
import { clean, cut, oneLine } from '../support/text.js';
import { TimedOut, withTimeLimit } from '../support/time-limit.js';
import { identifiersOf } from '../ticket/facts.js';
import { projectOf } from '../ticket/key.js';
import type { MaskedTicket } from '../ticket/read.js';
import { contentOf } from '../ticket/read.js';
import { keepingRequestId } from '../ticket/secrets/mask.js';
import { ticketText } from '../ticket/ticket.js';

export interface AdviseDeps {
  analyzer?: Analyzer;
  log: Logger;
  settings: Pick<Settings, 'AUTO_ONCALL_ANALYZER_TIMEOUT_SECONDS' | 'AUTO_ONCALL_PROJECTS'>;
}

/** Everything that an analyser is given. */
export interface Question {
  key: string;
  ticket: MaskedTicket;
  findings: Findings;
}

/** A failure whose message is safe to show in the note. */
export class AnalyzerFailure extends Error {
  constructor(
    message: string,
    readonly usage: Usage = {},
    /** For the log only. */
    readonly detail = '',
  ) {
    super(message);
  }
}

/** The worker is stopping. The job goes back to the queue, and asks again. */
export class Interrupted extends Error {}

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
    summary: text(400).optional(),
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
    model: z
      .string()
      .transform((name) => cut(clean(name), 60))
      .optional(),
    tokens: z.object({ input: z.int(), output: z.int() }).optional(),
  });
}

/** Names that only look like ticket keys. */
const STANDARDS = /^(UTF|UTC|GMT|SHA|AES|RSA|TLS|ISO|RFC|CWE|GPT|HTTP|JDK|ORA|ERR)$/;

function vet(answer: unknown, { key: ownKey, ticket, findings }: Question, projects: string[]): Advice {
  // Only these tickets are known to exist and to be safe to show to this note's readers.
  const known = new Set([ownKey, findings.burst?.first?.key, ...linkedTickets(findings).map(({ key }) => key)]);
  const isInvented = (key: string): boolean => {
    const project = projectOf(key);
    const looksLikeKey =
      projects.includes(project.toUpperCase()) || (project === project.toUpperCase() && !STANDARDS.test(project));
    return looksLikeKey && !known.has(key.toUpperCase()) && !ticketText(ticket).includes(key);
  };
  const mask = keepingRequestId(ticket.mask, identifiersOf(ticket).requestId);
  const scrub = (text: string): string =>
    mask(text).replace(/(?<![\w-])[A-Za-z]\w{1,20}-\d+(?![\w-])/g, (key) =>
      isInvented(key) ? '(unverified ticket)' : key,
    );
  const advice = safeSchema(scrub).safeParse(answer);
  if (!advice.success)
    throw new AnalyzerFailure('its answer was not in the form asked for', {}, z.prettifyError(advice.error));
  const causes = advice.data.causes?.filter(
    ({ cause, tickets = [] }) => cause && tickets.every((key) => known.has(key)),
  );
  return { ...advice.data, causes: causes?.map((cause) => ({ ...cause, tickets: [...new Set(cause.tickets)] })) };
}

function failureOf(error: unknown, seconds: number): AnalyzerFailure {
  if (error instanceof AnalyzerFailure) return error;
  if (error instanceof TimedOut) return new AnalyzerFailure(`it ran out of time (${seconds} s)`);
  return new AnalyzerFailure('it failed', {}, messageOf(error));
}

/** Asks the analyser, if there is one. Throws only Interrupted, when `stopping` fires. */
export async function advise(
  { analyzer, settings, log }: AdviseDeps,
  question: Question,
  stopping?: AbortSignal,
): Promise<AnalyzerResult | undefined> {
  if (!analyzer) return undefined;
  const seconds = settings.AUTO_ONCALL_ANALYZER_TIMEOUT_SECONDS;
  const input = structuredClone({
    ticket: { key: question.key, ...contentOf(question.ticket) },
    findings: question.findings,
  });
  try {
    const answer = await withTimeLimit(seconds * SECOND, (signal) => analyzer({ ...input, signal }), stopping);
    return vet(answer, question, settings.AUTO_ONCALL_PROJECTS);
  } catch (error) {
    if (stopping?.aborted) throw new Interrupted('The worker is stopping.');
    const failure = failureOf(error, seconds);
    const detail = cut(oneLine(question.ticket.mask(clean(failure.detail))), 500);
    log.warn(`The analyser added nothing: ${failure.message}. ${detail}`.trim());
    return { ...failure.usage, problem: failure.message };
  }
}
