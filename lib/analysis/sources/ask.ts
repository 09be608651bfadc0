// The one wrapper around every source: its time limit, its masking, and what becomes of its failure.
import { once } from 'node:events';
import { z } from 'zod';
import type { Evidence } from '../../note/findings.js';
import { SECOND } from '../../support/clock.js';
import { Failure, messageOf } from '../../support/errors.js';
import type { Logger } from '../../support/log.js';
import { cut } from '../../support/text.js';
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

/** It never throws. */
export async function askSource(
  source: string,
  lookup: Lookup,
  question: SourceQuestion,
  log: Logger,
): Promise<Evidence> {
  const fit = (lines: string[]): string[] => fitToCopy(lines, question.mask, question.facts.requestId);
  const controller = new AbortController();
  const { signal } = controller;
  const timer = setTimeout(() => controller.abort(), SOURCE_TIME_LIMIT);
  try {
    const input = { ticket: structuredClone(question.ticket), facts: structuredClone(question.facts), signal };
    const answer = await Promise.race([
      lookup.ask(input),
      once(signal, 'abort').then(() => Promise.reject(signal.reason)),
    ]);
    const articles = answer.articles?.map(({ title, url }) => ({ title: cut(fit([title]).join(), 100), url }));
    return { source, ...answer, lines: fit(answer.lines), articles };
  } catch (error) {
    // Only our own messages are known to hold no secret.
    const known = error instanceof Failure ? error.message.replace(/\.$/, '') : 'it failed';
    const problem = signal.aborted ? `it gave no answer in ${SOURCE_TIME_LIMIT / SECOND} s` : known;
    const detail = problem === 'it failed' ? fit([messageOf(error)]).join() : '';
    log.warn({ source }, `Going on without "${source}": ${problem}. ${detail}`.trim());
    return { source, lines: [], problem };
  } finally {
    clearTimeout(timer);
  }
}
