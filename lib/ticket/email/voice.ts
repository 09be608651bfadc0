// Whether a person is speaking, under a subject that a program could have written.
import { anyWord, wordPattern } from '../../language/match.js';

/** In "eu-west-1" and "my.example.com", it is part of a name. */
const FIRST_PERSON = new RegExp(`${anyWord(({ grammar }) => grammar.firstPerson)}(?![-./]\\w)`);
const WE = wordPattern(({ grammar }) => grammar.we);
const COMPLAINS = wordPattern(({ failure, support }) => [...failure.complaint, ...support.stillBroken]);
/** The mark that ends a question, and not the one in an address. */
const QUESTION = /[?？](?!\w)/;

export function speaksOfSelf(text: string): boolean {
  return FIRST_PERSON.test(text) || WE.test(text);
}

export function asksOrComplains(text: string): boolean {
  return QUESTION.test(text) || COMPLAINS.test(text);
}
