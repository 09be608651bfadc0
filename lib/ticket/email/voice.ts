// Signs that a person is speaking, under a subject that a program could have written.
import { anyWord, wordPattern } from '../../language/match.js';

/** In "eu-west-1" and "my.example.com", it is part of a name. */
const FIRST_PERSON = new RegExp(`${anyWord(({ grammar }) => grammar.firstPerson)}(?![-./]\\w)`);
const WE = wordPattern(({ grammar }) => grammar.we);
const COMPLAINS = wordPattern(({ failure, support }) => [...failure.complaint, ...support.stillBroken]);
const WISHES = wordPattern(({ tone }) => tone.wish);
const DENIES = wordPattern(({ grammar }) => grammar.not);
/** The mark that ends a question, and not the one in an address. */
const QUESTION = /[?？](?!\w)/;

export const saysI = (text: string): boolean => FIRST_PERSON.test(text);
export const saysWe = (text: string): boolean => WE.test(text);
export const asks = (text: string): boolean => QUESTION.test(text);
export const wishes = (text: string): boolean => WISHES.test(text);
export const denies = (text: string): boolean => DENIES.test(text);
export const complains = (text: string): boolean => COMPLAINS.test(text);

export function firstSentenceOf(text: string): string {
  return text.split(/(?<=[.!?]) |\n\s*\n/, 1)[0] ?? '';
}
