// The wrapper around every source. It applies the time limit, masks the answer and handles failures.
import { z } from 'zod';
import type { Evidence } from '../../note/findings.js';
import { Failure, messageOf } from '../../support/errors.js';
import { AnswerTooLarge, ServiceError } from '../../support/http.js';
import type { Logger } from '../../support/log.js';
import { cut } from '../../support/text.js';
import { withTimeLimit } from '../../support/time-limit.js';
import { fitToCopy } from './lines.js';
import { type Lookup, SOURCE_TIME_LIMIT, type Source, type SourceInput } from './source.js';

export interface SourceQuestion extends Omit<SourceInput, 'signal'> {
  /** Masks text, including the secrets that were found in the ticket. */
  mask(text: string): string;
}

/** Wraps a custom source and validates its result, which could be anything. */
export function lookupOf(source: Source): Lookup {
  return {
    async ask(input) {
      const { data } = z.array(z.string()).safeParse(await source(input));
      if (!data) throw new Failure('it did not return a list of strings');
      return { lines: data };
    },
  };
}

/** Whether the source is healthy, and failed only because this request or its answer was too large. */
function isTooLarge(error: unknown): boolean {
  return error instanceof AnswerTooLarge || (error instanceof ServiceError && [413, 414].includes(error.status ?? 0));
}

/** Asks one source, and never throws. `isDown` is true if it failed in a way that would affect other tickets too. */
export async function askSource(
  source: string,
  lookup: Lookup,
  question: SourceQuestion,
  log: Logger,
): Promise<Evidence & { isDown?: boolean }> {
  const fit = (lines: string[]): string[] => fitToCopy(lines, question.mask, question.facts.requestId);
  try {
    const input = structuredClone({ ticket: question.ticket, facts: question.facts });
    const answer = await withTimeLimit(SOURCE_TIME_LIMIT, (signal) => lookup.ask({ ...input, signal }));
    const articles = answer.articles?.map(({ title, url }) => ({ title: cut(fit([title]).join(), 100), url }));
    return { source, ...answer, lines: fit(answer.lines), articles };
  } catch (error) {
    // Only our own messages are known to hold no secret.
    const problem = error instanceof Failure ? error.message.replace(/\.$/, '') : 'it failed';
    const detail = error instanceof Failure ? '' : fit([messageOf(error)]).join();
    log.warn({ source }, `Going on without "${source}": ${problem}. ${detail}`.trim());
    return { source, lines: [], problem, isDown: !isTooLarge(error) };
  }
}
