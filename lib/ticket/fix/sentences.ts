// Which sentences of a comment say something about the problem.

import { anyText, anyWord, wordPattern } from '../../language/match.js';
import { isCommand } from '../command.js';
import { keysIn, withoutKeys } from '../key.js';
import { pattern } from '../patterns.js';
import { ANY_WORK, EXPLAINS, KNOWN_REPAIR, STEP, SUGGESTS } from '../repairs.js';
import { specificWordsOf } from '../words.js';

/** A sentence about the ticket or the people, and not about the problem. */
export const SMALL_TALK = wordPattern(({ support }) => [...support.courtesy, ...support.closing, ...support.pending]);
const ASKS = pattern`[?？]$|${anyText(({ support }) => support.questionEnding)}。?$`;
const OPENS_WITH_SELF = new RegExp(`^${anyWord(({ grammar }) => grammar.firstPerson)}`);
const SAME_AS = wordPattern(({ support }) => support.sameAs);
const POINTING = new RegExp(
  anyWord(({ support }) => [...support.sameAs, ...support.repairs]),
  'gi',
);
export const CLAUSE_END = new RegExp(
  `[,;，] ?| ${anyText(({ grammar }) => grammar.and)} | ${anyText(({ grammar }) => grammar.so)} `,
);

/** "Applied the fix from SUP-1" tells where the fix is, and not what it is. */
function onlyPoints(sentence: string): boolean {
  return (
    keysIn(sentence).length > 0 &&
    SAME_AS.test(sentence) &&
    specificWordsOf(withoutKeys(sentence).replace(POINTING, ' ')).size === 0
  );
}

function hasSubstance(sentence: string, isConfirmed: boolean): boolean {
  if (onlyPoints(sentence)) return false;
  // "I moved it back, can you retry?" asks only at its end.
  const [opening = '', ...others] = sentence.split(CLAUSE_END);
  const reportsFirst = others.length > 0 && OPENS_WITH_SELF.test(opening) && KNOWN_REPAIR.test(opening);
  // A question is advice only if it suggests something that then helped.
  if (ASKS.test(sentence)) return reportsFirst || (isConfirmed && SUGGESTS.test(sentence));
  // "Restarted the spooler, closing." has both.
  const tellsOfWork = (clause: string): boolean => ANY_WORK.test(clause) && !SMALL_TALK.test(clause);
  return !SMALL_TALK.test(sentence) || EXPLAINS.test(sentence) || sentence.split(CLAUSE_END).some(tellsOfWork);
}

/** After a goodbye, lines with no full stop are a name and a title, unless they are steps. */
function withoutSignature(sentences: string[]): string[] {
  const lastStop = sentences.findLastIndex((sentence) => /[.!?。！？]$/.test(sentence));
  const goodbye = sentences.findIndex((sentence, index) => index > 0 && index >= lastStop && SMALL_TALK.test(sentence));
  const isStep = (line: string): boolean => STEP.test(line) || isCommand(line) || ANY_WORK.test(line);
  return goodbye < 0 || lastStop < 0 ? sentences : sentences.filter((line, index) => index <= goodbye || isStep(line));
}

/** The comment without small talk, questions and a signature. `isConfirmed`: the reporter said that it helped. */
export function usefulSentences(comment: string[], isConfirmed: boolean): string[] {
  const sentences = withoutSignature(comment).filter((sentence) => hasSubstance(sentence, isConfirmed));
  // What a last colon introduced was a picture, or could not be copied.
  while (/[:：]$/.test(sentences.at(-1) ?? '')) sentences.pop();
  return sentences;
}
