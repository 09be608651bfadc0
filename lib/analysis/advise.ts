// Asks the analyser, within its time limit. Its failure never fails a note.
import type { Settings } from '../config/settings.js';
import { isDatabaseOutage } from '../db/errors.js';
import type { Offer } from '../history/offer.js';
import type { Analyzer, AnalyzerResult, PoolEntry } from '../note/advice.js';
import type { Findings } from '../note/findings.js';
import { SECOND } from '../support/clock.js';
import { messageOf } from '../support/errors.js';
import type { Logger } from '../support/log.js';
import { clean, cut, oneLine } from '../support/text.js';
import { TimedOut, withTimeLimit } from '../support/time-limit.js';
import { contentOf, type MaskedTicket } from '../ticket/read.js';
import { AnalyzerFailure } from './failure.js';
import { vet } from './vet.js';

const MAX_SEARCH_WORDS = 40;

export interface AdviseDeps {
  analyzer?: Analyzer;
  log: Logger;
  settings: Pick<Settings, 'AUTO_ONCALL_ANALYZER_TIMEOUT_SECONDS' | 'AUTO_ONCALL_PROJECTS'>;
}

/** Everything that an analyser is given. The pool and the language are only worked out if it is asked. */
export interface Question {
  key: string;
  ticket: MaskedTicket;
  findings: Findings;
  lastWords?: string[];
  offer(words: string[]): Promise<Offer[]>;
  deskLanguage(): Promise<string>;
}

/** The worker is stopping. The job goes back to the queue, and asks again. */
export class Interrupted extends Error {}

function failureOf(error: unknown, seconds: number): AnalyzerFailure {
  if (error instanceof AnalyzerFailure) return error;
  if (error instanceof TimedOut) return new AnalyzerFailure(`it ran out of time (${seconds} s)`);
  return new AnalyzerFailure('it failed', { detail: messageOf(error) });
}

/** Asks the analyser, if there is one. Throws Interrupted when `stopping` fires, and otherwise only if Postgres is away. */
export async function advise(
  { analyzer, settings, log }: AdviseDeps,
  question: Question,
  stopping?: AbortSignal,
): Promise<AnalyzerResult | undefined> {
  if (!analyzer) return undefined;
  const { key, ticket, findings, lastWords } = question;
  const seconds = settings.AUTO_ONCALL_ANALYZER_TIMEOUT_SECONDS;
  const searched: Required<Pick<AnalyzerResult, 'searchWords' | 'pool'>> = { searchWords: [], pool: [] };
  let searchError: unknown;
  const search = async (words: string[]): Promise<PoolEntry[]> => {
    searched.searchWords = words.slice(0, MAX_SEARCH_WORDS).map((word) => cut(oneLine(ticket.mask(clean(word))), 80));
    const offers = await question.offer(searched.searchWords).catch((error: unknown) => {
      searchError = error;
      throw error;
    });
    searched.pool = offers.map(({ reference }) => reference);
    return offers.map(({ entry }) => entry);
  };
  const input = {
    ...structuredClone({ ticket: { key, ...contentOf(ticket) }, findings }),
    deskLanguage: await question.deskLanguage(),
    lastWords,
    search,
  };
  try {
    const pool = analyzer.searches ? [] : await search([]);
    const answer = await withTimeLimit(seconds * SECOND, (signal) => analyzer({ ...input, pool, signal }), stopping);
    const advice = vet(answer, { ...question, pool: searched.pool }, settings.AUTO_ONCALL_PROJECTS);
    if (advice.wasCut)
      log.warn("The model's server seems to have cut its prompt. Give it a context of 8,000 tokens or more.");
    return { ...advice, ...searched };
  } catch (error) {
    if (stopping?.aborted) throw new Interrupted('The worker is stopping.');
    if (error === searchError && isDatabaseOutage(error)) throw error;
    const { message, details } = failureOf(error, seconds);
    const detail = cut(oneLine(ticket.mask(clean(details.detail ?? ''))), 500);
    log.warn(`The analyser added nothing: ${message}. ${detail}`.trim());
    const { usage, retryInMs } = details;
    const keepsWords = retryInMs !== undefined && searched.searchWords.length > 0;
    return { ...usage, problem: message, retryInMs, lastWords: keepsWords ? searched.searchWords : undefined };
  }
}
