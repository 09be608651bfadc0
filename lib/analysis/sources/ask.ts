// The one wrapper around every source: its time limit, its masking, and what becomes of its failure.
import { once } from 'node:events';
import { z } from 'zod';
import type { Evidence } from '../../note/findings.js';
import { SECOND } from '../../support/clock.js';
import { Failure, messageOf } from '../../support/errors.js';
import type { Logger } from '../../support/log.js';
import { cut, oneLine } from '../../support/text.js';
import { plainText } from '../../ticket/rich-text.js';
import { type Lookup, SOURCE_TIME_LIMIT, type Source, type SourceInput } from './source.js';

const MAX_LINES = 3;
const MAX_LINE = 200;
/** Masking is given this much of a line, so that the cut hides no secret from it. */
const MAX_READ = 4000;

/** The masking leaves this alone wherever it would leave a labelled request id alone. */
const STAND_IN = 'req_0own0id';
// biome-ignore lint/suspicious/noControlCharactersInRegex: logs are often coloured for a terminal.
const COLOURS = /\u001B\[[\d;]*m/g;

export interface SourceQuestion extends Omit<SourceInput, 'signal'> {
  /** It knows the ticket's secrets. */
  mask(text: string): string;
}

/** The ticket's own request id stays readable, although a log gives it no label. */
function fitToCopy(line: string, { facts: { requestId }, mask }: SourceQuestion): string {
  const start = line.length > MAX_READ ? line.slice(0, MAX_READ).split(' ').slice(0, -1).join(' ') : line;
  const text = plainText(start.replace(COLOURS, ''));
  const masked = requestId
    ? mask(text.replace(new RegExp(`(?<![\\w-])${requestId}(?![\\w-])`, 'g'), STAND_IN)).replaceAll(STAND_IN, requestId)
    : mask(text);
  return cut(oneLine(masked), MAX_LINE);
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
  const controller = new AbortController();
  const { signal } = controller;
  const timer = setTimeout(() => controller.abort(), SOURCE_TIME_LIMIT);
  try {
    const input = { ticket: structuredClone(question.ticket), facts: structuredClone(question.facts), signal };
    const answer = await Promise.race([
      lookup.ask(input),
      once(signal, 'abort').then(() => Promise.reject(signal.reason)),
    ]);
    const lines = answer.lines.slice(0, 4 * MAX_LINES).map((line) => fitToCopy(line, question));
    return {
      source,
      ...answer,
      lines: [...new Set(lines.filter(Boolean))].slice(0, MAX_LINES),
      articles: answer.articles?.map(({ title, url }) => ({ title: cut(fitToCopy(title, question), 100), url })),
    };
  } catch (error) {
    // Only our own messages are known to hold no secret.
    const known = error instanceof Failure ? error.message.replace(/\.$/, '') : 'it failed';
    const problem = signal.aborted ? `it gave no answer in ${SOURCE_TIME_LIMIT / SECOND} s` : known;
    const detail = problem === 'it failed' ? fitToCopy(messageOf(error), question) : '';
    log.warn({ source }, `Going on without "${source}": ${problem}. ${detail}`.trim());
    return { source, lines: [], problem };
  } finally {
    clearTimeout(timer);
  }
}
