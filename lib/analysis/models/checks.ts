// What is believed of a model's answer. `advise` then masks it, as it does any analyser's.

import type { Advice, AnalyzerInput } from '../../note/findings.js';
import { cut, fold } from '../../support/text.js';
import { languageOf } from '../../ticket/language.js';
import { labelledText } from '../../ticket/ticket.js';
import { wordsOf } from '../../ticket/words.js';
import { dataFor, type ModelAnswer } from './prompt.js';

/** `folder/name.ext`, or `name.ext:line`. A host has a dot before its first slash, and an endpoint starts with one. */
const CITATION =
  /(?<![\w./:-])(?:[\w-]{1,100}(?:\/[\w.-]{1,100}){1,20}\.[a-z]{1,5}\b(?::\d+)?|[\w-]{1,100}\.(?!com|net|org|io|local)[a-z]{1,5}:\d+)/g;

const QUOTED = /"([^"]{4,})"|“([^”]{4,})”|`([^`]{4,})`|「([^」]{4,})」/g;
/** Words with which a model introduces what it cites. */
const CITING = new Set(
  wordsOf(
    'ticket reporter customer user log line entry evidence says said shows reports states mentions description summary similar',
  ),
);
const PLAINLY_ENGLISH = /\b(?:the|and|not|is|are|with|cannot|please|since|after|my|our|we)\b/i;
/** Of a citation that is no exact quote, this share of the words must be in what was given. */
const ENOUGH = 0.7;

/** What can be evidence. The policy's steps are advice, and prove nothing. */
function evidenceIn(input: AnalyzerInput): string {
  const { ticket, findings } = dataFor(input);
  return [
    labelledText(ticket),
    ...ticket.files.flatMap(({ name, text = '' }) => [name, text]),
    ...findings.facts,
    findings.stackHead,
    ...findings.similar.flatMap(({ key, summary, lastAgentComment }) => [key, summary, lastAgentComment]),
    ...findings.evidence
      .filter(({ lines, articles = [] }) => lines.length + articles.length > 0)
      .flatMap(({ source, lines, articles = [] }) => [source, ...lines, ...articles.map(({ title }) => title)]),
  ].join('\n');
}

/** Every quote in it, and every number or id, must be there, and so must most of its other words. */
function isFoundIn(given: string, citation: string): boolean {
  const text = fold(given);
  const isThere = (part: string): boolean =>
    part.split(/…|\.{3}/).every((piece) => text.includes(fold(piece).replace(/[.,;]$/, '')));
  const quotes = [...citation.matchAll(QUOTED)].map((match) => match.slice(1).find(Boolean) ?? '');
  const numbered = (citation.match(/[\w-]+/g) ?? []).filter((word) => /\d/.test(word));
  if (![...quotes, ...numbered].every(isThere)) return false;

  const known = new Set(wordsOf(given));
  const words = wordsOf(citation).filter((word) => !CITING.has(word));
  if (words.length === 0) return numbered.length > 0;
  return quotes.length > 0 || words.filter((word) => known.has(word)).length >= ENOUGH * words.length;
}

/** One in another language is of no use, and one that repeats what only staff may see is a leak waiting to be sent. */
function isFitToSend(draft: string, { ticket, findings }: AnalyzerInput): boolean {
  const [wanted, found] = [ticket, { ...ticket, summary: '', description: draft }].map((text) =>
    languageOf(text).slice(0, 2),
  );
  // A short German ticket may be taken for English.
  const isInLanguage =
    wanted === found || (wanted === 'en' && found === 'de' && !PLAINLY_ENGLISH.test(labelledText(ticket)));
  const internal = [
    ...findings.similar.flatMap(({ key, lastAgentComment = key }) => [key, lastAgentComment]),
    ...findings.evidence.flatMap(({ lines, articles = [] }) => [...lines, ...articles.map(({ url }) => url)]),
  ].filter((text) => text !== ticket.key && !`${ticket.key}\n${labelledText(ticket)}`.includes(text));
  return isInLanguage && !internal.some((text) => draft.includes(text));
}

/** Drops a cause that cites nothing real, and a made-up path wherever it is written. `isFile` knows the workspace's. */
export function checked(
  answer: ModelAnswer,
  input: AnalyzerInput,
  isFile: (cited: string) => boolean = () => false,
): Advice {
  const given = evidenceIn(input);
  const read = answer.causes.flatMap(({ files }) => files).filter(isFile);
  const isReal = (path: string): boolean =>
    isFile(path) || given.includes(path) || read.some((file) => `/${file}`.includes(`/${path.replace(/:\d+$/, '')}`));
  const scrub = (text: string): string =>
    cut(text, 10_000).replace(CITATION, (path) => (isReal(path) ? path : '(unverified file)'));

  const isGrounded = ({ evidence, files, tickets }: ModelAnswer['causes'][number]): boolean =>
    files.every((file) => isFile(file) || given.includes(file.replace(/:\d+$/, ''))) &&
    // What a file says is not checked. `advise` drops a cause whose tickets are not in the findings.
    (files.some(isFile) ||
      isFoundIn(given, cut(evidence, 2000)) ||
      (!evidence.trim() && tickets.some((key) => key !== input.ticket.key)));
  return {
    summary: scrub(answer.summary),
    causes: answer.causes
      .slice(0, 10)
      .filter(isGrounded)
      .map(({ cause, evidence, files, tickets }) => ({
        cause: scrub(cause),
        evidence: scrub(evidence),
        files,
        tickets,
      })),
    nextSteps: answer.nextSteps.map(scrub),
    draftReply: isFitToSend(answer.draftReply, input) ? scrub(answer.draftReply) : undefined,
  };
}
