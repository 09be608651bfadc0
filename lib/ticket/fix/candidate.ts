// Whether one comment may be a thread's fix, and how good a quote it would make.

import { wordPattern } from '../../language/match.js';
import { keysIn } from '../key.js';
import { ANY_WORK, EXPLAINS, KNOWN_REPAIR, MENU_PATH, SUGGESTS } from '../repairs.js';
import {
  endsPending,
  fromLastRepair,
  GIVEN_UP,
  hasFailed,
  hasPending,
  isGivenUp,
  isStatusUpdate,
  type Reply,
  replyTo,
  type Turn,
} from './outcome.js';
import { CLAUSE_END, usefulSentences } from './sentences.js';

/** A comment about a person may be gossip. */
const ABOUT_A_PERSON = wordPattern(({ support }) => support.aboutPerson);

/** Without a word of cause or repair, a comment must be this many words long to say anything. */
const MIN_WORDS = 5;
/** An unconfirmed comment of fewer words must share one with its ticket, and leave no work pending. */
const LONG = 12;
/** A comment gets a point for every few words, up to this many. So length alone never beats a repair. */
const FULL_WORDS = 21;
const POINTS = { explains: 11, repairs: 10, confirmed: 8, perWord: 1 / 3 };

/** Whether a text shares a word with the ticket. */
export type TopicTest = (text: string) => boolean;

export interface Candidate {
  index: number;
  sentences: string[];
  points: number;
  /** Whether it has a word of cause. */
  explains: boolean;
  /** Whether it states a cause or a repair, or makes a suggestion that the reporter confirmed. */
  statesFix: boolean;
  reply: Reply;
}

/** Two Chinese or Japanese characters make about a word. */
function countWords(text: string): number {
  return (
    text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}|[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Hangul}\d]+/gu)
      ?.length ?? 0
  );
}

/** "It cleared by itself" has a word of repair too, and tells of none. */
function hasOwnRepair(sentence: string): boolean {
  return sentence.split(CLAUSE_END).some((clause) => KNOWN_REPAIR.test(clause) && !GIVEN_UP.test(clause));
}

/** A short comment that names another ticket only points there. */
function isPointer(sentences: string[]): boolean {
  const text = sentences.join(' ');
  const saysNoMore = sentences.every((one) => keysIn(one).length > 0 || countWords(one) < MIN_WORDS);
  return countWords(text) < FULL_WORDS && saysNoMore && keysIn(text).length > 0;
}

/** Whether a comment with no word of cause or repair may still be the answer. `thread` begins with it. */
function isPlausible(sentences: string[], reply: Reply, thread: Turn[], isOnTopic: TopicTest): boolean {
  const text = sentences.join(' ');
  const length = countWords(text);
  if (length < MIN_WORDS || isPointer(sentences)) return false;
  if (reply.isConfirming) return true;
  if (endsPending(thread) || (length < LONG && hasPending(thread))) return false;
  return (
    (reply.text !== '' && MENU_PATH.test(text)) || isOnTopic(text) || (length >= LONG && !ABOUT_A_PERSON.test(text))
  );
}

/** Without `isOnTopic`, only a comment that `statesFix` is a candidate. */
export function candidateAt(index: number, thread: Turn[], isOnTopic?: TopicTest): Candidate | undefined {
  const turn = thread[index];
  if (!turn?.isByStaff) return undefined;
  const reply = replyTo(index, thread);
  const sentences = usefulSentences(turn.sentences, reply.isConfirming);
  const text = sentences.join(' ');
  const explains = EXPLAINS.test(text);
  const repairs = sentences.some((one) => ANY_WORK.test(one));
  const ending = fromLastRepair(sentences);

  // A cause stays true when nothing has been done about it yet.
  const isCauseAlone = explains && !repairs;
  if (!isCauseAlone && (reply.isRefuting || hasFailed(ending, thread[index + 1]))) return undefined;
  if (!explains && isStatusUpdate(sentences, reply.text)) return undefined;

  const endingWithSmallTalk = turn.sentences.slice(Math.max(0, turn.sentences.indexOf(ending[0] ?? '')));
  const isUnsolved = isGivenUp(endingWithSmallTalk, thread.slice(index + 1));
  const statesFix =
    explains || (isUnsolved ? sentences.some(hasOwnRepair) : repairs) || (reply.isConfirming && SUGGESTS.test(text));
  const isCandidate = statesFix
    ? countWords(text) > 1
    : !isUnsolved && isOnTopic && isPlausible(sentences, reply, thread.slice(index), isOnTopic);
  if (!isCandidate) return undefined;

  const points =
    POINTS.perWord * Math.min(countWords(text), FULL_WORDS) +
    POINTS.explains * Number(explains) +
    POINTS.repairs * Number(repairs) +
    POINTS.confirmed * Number(reply.isConfirming);
  return { index, sentences, points, explains, statesFix, reply };
}
