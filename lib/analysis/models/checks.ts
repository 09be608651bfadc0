// What is believed of a model's answer. `advise` then masks it, as it does any analyser's.

import type { Advice, AnalyzerInput } from '../../note/advice.js';
import { linkedTickets } from '../../note/findings.js';
import { cut, fold } from '../../support/text.js';
import { ISSUE_KEY } from '../../ticket/key.js';
import { isInOtherLanguage } from '../../ticket/language.js';
import { labelledText } from '../../ticket/ticket.js';
import type { ModelAnswer } from './answer.js';
import { evidenceIn, verifyCitation } from './citation.js';

/** `folder/name.ext`, or `name.ext:line`. A host has a dot before its first slash, and an endpoint starts with one. */
const PATH =
  /(?<![\w./:-])(?:[\w-]{1,100}(?:\/[\w.-]{1,100}){1,20}\.[a-z]{1,5}\b(?::\d+)?|[\w-]{1,100}\.(?!com|net|org|io|local)[a-z]{1,5}:\d+)/g;

/** This many equal words in a row count as copied. */
const COPIED_WORDS = 5;
const MAX_TEXT = 4000;

/** Each run of a few words; or all of a shorter text. */
function runsOf(text: string): string[] {
  const words = fold(text).split(' ');
  return words
    .slice(0, Math.max(1, words.length - COPIED_WORDS + 1))
    .map((_, at) => words.slice(at, at + COPIED_WORDS).join(' '));
}

/** A draft reply must be in the reporter's language, and must not repeat anything that only staff may see. */
function isFitToSend(draft: string, { ticket, findings, pool }: AnalyzerInput): boolean {
  const internal = [
    ...pool.flatMap(({ key, replies = [] }) => [
      key,
      ...replies.filter((reply) => reply.split(' ').length >= COPIED_WORDS),
    ]),
    ...linkedTickets(findings).flatMap(({ key, lastAgentComment = key }) => [key, lastAgentComment]),
    ...findings.evidence.flatMap(({ lines, articles = [] }) => [...lines, ...articles.map(({ url }) => url)]),
  ].flatMap(runsOf);
  const [said, own] = [fold(draft), fold(`${ticket.key} ${labelledText(ticket)}`)];
  return !isInOtherLanguage(draft, ticket) && !internal.some((run) => said.includes(run) && !own.includes(run));
}

/** Drops a cause that cites nothing real, and a made-up path wherever it is written. `isFile` knows the workspace's. */
export function checked(
  answer: ModelAnswer,
  input: AnalyzerInput,
  isFile: (cited: string) => boolean = () => false,
): Advice {
  const given = evidenceIn(input);
  const sourceNames = input.findings.evidence.map(({ source }) => source);
  const read = answer.causes.flatMap(({ files }) => files).filter(isFile);
  const isReal = (path: string): boolean => {
    const name = path.replace(/:\d+$/, '');
    return isFile(path) || given.includes(name) || read.some((file) => `/${file}`.includes(`/${name}`));
  };
  const scrub = (text: string): string =>
    cut(text, MAX_TEXT).replace(PATH, (path) => (isReal(path) ? path : '(unverified file)'));

  const causes = answer.causes.slice(0, 10).flatMap(({ cause, evidence, ...cited }) => {
    // Models fill these lists with words such as "description" and "N/A". `advise` checks the keys.
    const files = cited.files.filter((file) => isFile(file) || /[/.]/.test(file));
    const tickets = cited.tickets.filter((key) => ISSUE_KEY.test(key));
    if (!files.every((file) => isFile(file) || given.includes(file.replace(/:\d+$/, '')))) return [];
    // What a file says is not checked.
    const verified = files.some(isFile) ? evidence : verifyCitation(cut(evidence, MAX_TEXT), given, sourceNames);
    if (verified === undefined && (evidence.trim() || tickets.every((key) => key === input.ticket.key))) return [];
    return { cause: scrub(cause), evidence: scrub(verified ?? ''), files, tickets };
  });
  const { picks, urgency, translation, summary, firstStep, question } = answer;
  return {
    picks,
    urgency: urgency && scrub(urgency),
    translation: translation && scrub(translation),
    summary: summary && scrub(summary),
    firstStep: firstStep && scrub(firstStep),
    // The question is for the reporter, as the draft is.
    question: question && isFitToSend(cut(question, MAX_TEXT), input) ? scrub(question) : undefined,
    causes,
    nextSteps: answer.nextSteps.map(scrub),
    draftReply: isFitToSend(cut(answer.draftReply, MAX_TEXT), input) ? scrub(answer.draftReply) : undefined,
  };
}
