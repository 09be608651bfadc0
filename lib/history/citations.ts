// What a ticket's staff cite: earlier tickets and articles. Each is known by a hash of its key or address.

import { anyText, anyWord, wordPattern } from '../language/match.js';
import { keysIn } from '../ticket/key.js';
import { matchesIn } from '../ticket/patterns.js';
import { richText } from '../ticket/rich-text.js';
import type { Ticket, TicketContent } from '../ticket/ticket.js';
import { hash } from './terms.js';

const MAX_CITATIONS = 8;
const MAX_COMMENTS = 20;
const MAX_READ = 8000;

const SAME_AS = wordPattern(({ support }) => support.sameAs);
const KEY = String.raw`\w+-\d+`;
const KEYS = `${KEY}(?:(?:,| ${anyText(({ grammar }) => grammar.and)}) ${KEY}){0,7}`;
/** "Same problem as in my ticket SUP-1 and SUP-2". */
const SAME_PROBLEM = new RegExp(
  `${anyWord(({ support }) => support.sameProblem)}:?(?: [a-zà-ü]+){0,3}:? [(#]?(${KEYS})`,
  'gi',
);
const UNRELATED = wordPattern(({ support }) => support.unrelated);
/** A sentence with keys or addresses, and no word beside them, only points there. */
const WORD = /(?<![\w-])\p{L}+(?![\w-])/u;

const ADDRESS = /https?:\/\/[^\s<>"'|)\]]{1,300}/g;
/** Confluence and the portal have several addresses for one page, and each holds the page's id. */
const PAGE_ID = /(?:\/pages\/|\/article\/|[?&]pageId=)(\d+)/;

/** The same hash for every way of writing an article's address. Its query counts only if it names a file. */
export function hashAddress(address: string): number {
  const bare = address
    .replace(/^https?:\/\/(?:www\.)?|#.*|\?(?!.*(?:\.md|(?:path|title)=)).*/gi, '')
    .replace(/(?:\.md|\.html)?[/.,;:!]*$/, '');
  return hash(PAGE_ID.exec(address)?.[1] ?? bare.toLowerCase());
}

export interface Citations {
  /** The tickets and addresses that staff's comments name, and the tickets that Jira links as duplicates. */
  cites: number[];
  /** Those of the tickets that are said to be the same problem. */
  sameAs: number[];
}

/** The sentences that may name a ticket or an address, and do not deny that it is related. */
function citingSentences(text: string, projectKey: string): string[] {
  return text
    .split(/\n|(?<=[.!?;]) |。/)
    .map((sentence) => sentence.replaceAll(`${projectKey.toLowerCase()}-`, `${projectKey}-`))
    .filter((sentence) => /-\d|:\/\//.test(sentence) && !UNRELATED.test(sentence));
}

export function citationsOf({ key, projectKey, duplicates = [], remarks }: Ticket): Citations {
  const sentences = remarks
    .filter(({ by }) => by !== 'customer')
    .slice(0, MAX_COMMENTS)
    .flatMap(({ body }) => citingSentences(richText(body, MAX_READ), projectKey));
  const isPointer = (sentence: string): boolean => SAME_AS.test(sentence) || !WORD.test(sentence.replace(ADDRESS, ''));
  const keysOf = (some: string[]): number[] =>
    [...duplicates, ...some.flatMap(keysIn)].filter((other) => other !== key).map(hash);
  const addresses = sentences.flatMap((sentence) => sentence.match(ADDRESS) ?? []).map(hashAddress);
  const cites = [...new Set([...keysOf(sentences), ...addresses])].slice(0, MAX_CITATIONS);
  return { cites, sameAs: keysOf(sentences.filter(isPointer)).filter((cited) => cites.includes(cited)) };
}

/** The tickets that a new ticket's own text calls the same problem. */
export function calledTheSame({ summary, description }: TicketContent, projectKey: string): number[] {
  const sentences = citingSentences(`${summary}\n${description.slice(0, MAX_READ)}`, projectKey);
  const keys = sentences
    .flatMap((sentence) => matchesIn(sentence, SAME_PROBLEM))
    .flatMap(([, named = '']) => keysIn(named));
  return keys.slice(0, MAX_CITATIONS).map(hash);
}
