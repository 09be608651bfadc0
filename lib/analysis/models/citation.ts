// Whether what a model cites as evidence is something that it was given.

import { entriesOf } from '../../language/match.js';
import type { AnalyzerInput } from '../../note/advice.js';
import { linkedTickets } from '../../note/findings.js';
import { describeBurst } from '../../note/history-lines.js';
import { fold } from '../../support/text.js';
import { labelledText } from '../../ticket/ticket.js';
import { wordsOf } from '../../ticket/words.js';
import { ticketFor } from './prompt.js';

const QUOTED = /"([^"]+)"|“([^”]+)”|`([^`]+)`|「([^」]+)」|(?<!\w)'([^']+)'(?!\w)/g;
/** Words with which a model introduces what it cites. */
const CITING = entriesOf(({ search }) => search.citing).flatMap(wordsOf);
/** A citation with no quote must have this share of its words in what the model was given. */
const MIN_SHARE_FOUND = 0.6;

/** What can be evidence. The policy's steps are advice, and prove nothing. */
export function evidenceIn(input: AnalyzerInput): string {
  const { findings, pool } = input;
  const ticket = ticketFor(input);
  return [
    labelledText(ticket),
    ...ticket.files.flatMap(({ name, text = '' }) => [name, text]),
    ...findings.facts,
    findings.stackHead,
    findings.burst && `Burst: ${describeBurst(findings.burst)} ${findings.burst.first?.key ?? ''}`,
    ...linkedTickets(findings).flatMap(({ key, summary, lastAgentComment }) => [key, summary, lastAgentComment]),
    ...pool.flatMap(({ key, title, replies = [] }) => [key, title, ...replies]),
    ...findings.evidence.flatMap(({ lines, articles = [] }) => [...lines, ...articles.map(({ title }) => title)]),
  ].join('\n');
}

/** A number must be there whole: 3000 is not in 30000. */
function isIn(given: string, part: string): boolean {
  const pattern = part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`${/^\d/.test(part) ? '(?<!\\d)' : ''}${pattern}${/\d$/.test(part) ? '(?!\\d)' : ''}`).test(given);
}

/** An ellipsis may stand for anything. */
function isQuoteOf(given: string, quote: string): boolean {
  return quote.split(/…|\.{3}/).every((piece) => isIn(given, fold(piece).replace(/[.,;]$/, '')));
}

/** The part of a citation that can be verified, or undefined. If it has quotes, only the quotes are kept. */
export function verifyCitation(written: string, given: string, sourceNames: string[]): string | undefined {
  // The prompt shows the data as JSON.
  const citation = written.replaceAll('\\"', '"');
  const text = fold(given);
  const introductions = new Set([...CITING, ...wordsOf(sourceNames.join(' '))]);
  const wordsIn = (part: string): string[] => wordsOf(part).filter((word) => !introductions.has(word));
  const saysEnough = (part: string): boolean => wordsIn(part).length >= 2 || /\d{3}|\w_\w|[a-z]\d/i.test(part);

  if (saysEnough(citation) && isQuoteOf(text, citation.replace(/^["“`']|["”`']$/g, ''))) return citation;
  const quotes = [...citation.matchAll(QUOTED)].map((match) => match.slice(1).find(Boolean) ?? '');
  if (!quotes.every((quote) => isQuoteOf(text, quote))) return undefined;
  if (quotes.some(saysEnough)) return quotes.map((quote) => `"${quote}"`).join(', ');

  const known = new Set(wordsOf(given));
  const words = wordsIn(citation);
  const numbered = (fold(citation).match(/[\w=.-]*\w/g) ?? []).filter((word) => /\d/.test(word));
  const isFound = words.filter((word) => known.has(word)).length >= MIN_SHARE_FOUND * words.length;
  return saysEnough(citation) && isFound && numbered.every((word) => isIn(text, word)) ? citation : undefined;
}
