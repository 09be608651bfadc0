// A search's first two steps, recall and judging. Similar tickets, teams and articles are all chosen from its result.

import { type Policy, teamFieldsOf } from '../../policy/schema.js';
import type { Reading } from '../../ticket/read.js';
import { calledTheSame } from '../citations.js';
import type { Corpus } from '../corpus.js';
import { digestOf } from '../digest.js';
import type { Past, Query } from '../past.js';
import { essential } from '../terms.js';
import { type Candidate, judge } from './judge.js';
import { recall } from './recall.js';
import { checkSpelling, corrected } from './spelling.js';

/** Spelling is corrected in the title and this much of the description. */
const CHECKED_LENGTH = 300;

export interface Pool {
  query: Query;
  corpus: Corpus;
  /** The most relevant first. Recheck a candidate in Jira before showing it. */
  candidates: Candidate[];
  /** The ticket's words that no other ticket has, in any spelling. */
  unknownWords?: string[];
}

export function queryOf(policy: Policy, { ticket, masked }: Reading): Query {
  const { id, projectKey, created } = ticket;
  // A resolved ticket that is analysed on demand must not search by its own answer.
  return { id, projectKey, created, digest: digestOf({ ...ticket, done: false }, masked, teamFieldsOf(policy)) };
}

export async function poolFor(past: Past, query: Query, otherProjects: string[] = []): Promise<Pool> {
  const { corpus } = await past.stats(query.projectKey);
  return { query, corpus, candidates: judge(corpus, query, await recall(past, query, otherProjects)) };
}

function otherProjectsOf({ similar }: Policy, { projectKey }: Query): string[] {
  return similar?.projects?.filter((key) => key !== projectKey) ?? [];
}

export async function findPool(
  { past, policy }: { past: Past; policy: Policy },
  reading: Reading,
  given = queryOf(policy, reading),
): Promise<Pool> {
  const query = { ...given, sameAs: calledTheSame(reading.masked, given.projectKey) };
  const { summary, description } = reading.masked;
  const { corpus } = await past.stats(query.projectKey);
  const opening = `${summary}\n${description.slice(0, CHECKED_LENGTH)}`;
  const { corrections, unknown } = checkSpelling(opening, corpus, corpus.has(query.id));
  const digest = corrected(query.digest, corrections);
  const pool = await poolFor(past, { ...query, digest }, otherProjectsOf(policy, query));
  return { ...pool, unknownWords: unknown };
}

/** Searches for the same ticket by other words alone. */
export function findPoolByWords(
  { past, policy }: { past: Past; policy: Policy },
  { query }: Pool,
  words: string[],
): Promise<Pool> {
  const digest = { ...query.digest, title: [], body: [essential(words.join('\n'))], extra: [] };
  return poolFor(past, { ...query, digest }, otherProjectsOf(policy, query));
}

/** The pool's resolved tickets of the ticket's own project. */
export function resolvedIn({ query, candidates }: Pool): Candidate[] {
  return candidates.filter(({ isResolved, projectKey }) => isResolved && projectKey === query.projectKey);
}
