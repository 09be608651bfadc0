// The one wrapper around every source: its time limit, its masking, and what becomes of its failure.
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
  /** It knows the ticket's secrets. */
  mask(text: string): string;
}

/** A developer's source may return anything. */
export function lookupOf(source: Source): Lookup {
  return {
    async ask(input) {
      const { data } = z.array(z.string()).safeParse(await source(input));
      if (!data) throw new Failure('it did not give a list of texts');
      return { lines: data };
    },
  };
}

/** Whether the source is well, and only could not answer this question. */
function isAboutQuestion(error: unknown): boolean {
  return error instanceof AnswerTooLarge || (error instanceof ServiceError && [413, 414].includes(error.status ?? 0));
}

/** It never throws. `isDown`: it failed in a way that the next ticket would meet too. */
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
    return { source, lines: [], problem, isDown: !isAboutQuestion(error) };
  }
}
