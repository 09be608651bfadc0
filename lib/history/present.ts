// What a note says of the hits. Every word of it comes from the recheck, and none from the stored copy.

import type { Jira } from '../jira/client.js';
import type { Burst, Findings, SimilarTicket } from '../note/findings.js';
import { cut, oneLine } from '../support/text.js';
import { richText } from '../ticket/rich-text.js';
import { mask } from '../ticket/secrets.js';
import type { Ticket } from '../ticket/ticket.js';
import { isSamePerson, personId } from '../ticket/ticket.js';
import { BURST_WINDOW } from './corpus-cache.js';

const MAX_SHOWN = 3;
/** Some may fail the recheck. */
const MAX_CONSIDERED = 2 * MAX_SHOWN;
/** With those, within the 50 issues that Cloud will reconcile in one search. */
const MAX_IN_BURST = 40;
const BURST_FROM = { tickets: 3, reporters: 2 };

export interface Hit {
  id: string;
  created: number;
  isResolved: boolean;
  score: number;
  /** Alike enough to count in a burst, but not to be shown. */
  isWeak?: boolean;
}

export interface Rechecked {
  /** Likest first. */
  hits: (Hit & { past: Ticket })[];
  /** The hour before held more hits than could be checked. */
  isCut: boolean;
}

/** One request. Whatever Jira does not confirm, as of now, to be in this project and open to every agent is dropped. */
export async function recheck(
  jira: Jira,
  ticket: Pick<Ticket, 'projectKey' | 'created'>,
  hits: Hit[],
): Promise<Rechecked> {
  const best = hits
    .filter((hit) => !hit.isWeak)
    .sort((a, b) => Number(b.isResolved) - Number(a.isResolved))
    .slice(0, MAX_CONSIDERED);
  const recent = hits.filter(({ created }) => created >= ticket.created - BURST_WINDOW).sort(byAge);
  const ids = new Set([...best, ...recent.slice(0, MAX_IN_BURST)].map(({ id }) => id));
  const found = ids.size > 0 ? await jira.ticketsByIds([...ids]) : [];
  const quotable = found.filter((past) => past.projectKey === ticket.projectKey && !past.restricted);
  return {
    hits: hits.flatMap((hit) => {
      const past = quotable.find(({ id }) => id === hit.id);
      return past ? { ...hit, past } : [];
    }),
    isCut: recent.length > MAX_IN_BURST,
  };
}

function byAge(a: { id: string; created: number }, b: { id: string; created: number }): number {
  return a.created - b.created || Number(a.id) - Number(b.id);
}

async function lastAgentComment(jira: Jira, { comments: page, people }: Ticket): Promise<string | undefined> {
  // Where Jira sent only the first comments, the last of those is not how it ended.
  if (!page || page.startAt + page.comments.length < page.total) return undefined;
  const { account, fields } = await jira.site();
  const others = [account, ...(people.reporter ?? []), ...(people[fields.participants ?? ''] ?? [])];
  const byStaff = page.comments.filter(
    ({ author, visibility }) =>
      author &&
      !visibility &&
      (author.accountType ?? 'atlassian') === 'atlassian' &&
      !others.some((other) => isSamePerson(author, other)),
  );
  // Data Center does not say who is a customer. The assignee is surely none.
  const comment =
    byStaff.findLast(({ author }) => author?.accountType || isSamePerson(author, people.assignee?.[0])) ??
    byStaff.at(-1);
  return comment && cut(oneLine(mask(richText(comment.body))), 200);
}

async function describe(jira: Jira, past: Ticket, score: number): Promise<SimilarTicket> {
  return {
    key: past.key,
    url: jira.link(past.key),
    summary: cut(oneLine(mask(past.summary)), 120),
    score: Number(score.toFixed(2)),
    status: past.status,
    resolved: past.done,
    resolution: past.resolution,
    resolvedAt: past.resolvedAt === undefined ? undefined : new Date(past.resolvedAt).toISOString(),
    lastAgentComment: past.done ? await lastAgentComment(jira, past) : undefined,
  };
}

function burstOf(jira: Jira, ticket: Ticket, { hits, isCut }: Rechecked): Burst | undefined {
  const earlier = hits
    .map(({ past }) => past)
    .filter(({ created }) => created >= ticket.created - BURST_WINDOW)
    .sort(byAge);
  const [first] = earlier;
  const all = [...earlier, ticket];
  const reporters = new Set(all.map(({ people }) => personId(people.reporter?.[0]))).size;
  if (!first || all.length < BURST_FROM.tickets || reporters < BURST_FROM.reporters) return undefined;
  const createdAt = new Date(first.created).toISOString();
  return {
    tickets: all.length,
    reporters,
    atLeast: isCut,
    first: { key: first.key, url: jira.link(first.key), createdAt, resolved: first.done },
  };
}

/** The hits worth showing beside a ticket, resolved ones first, and the burst that it is part of. */
export async function present(
  jira: Jira,
  ticket: Ticket,
  rechecked: Rechecked,
): Promise<Pick<Findings, 'similar' | 'burst'>> {
  const shown = rechecked.hits
    .filter((hit) => !hit.isWeak)
    .sort((a, b) => Number(b.past.done) - Number(a.past.done))
    .slice(0, MAX_SHOWN);
  return {
    similar: await Promise.all(shown.map(({ past, score }) => describe(jira, past, score))),
    burst: burstOf(jira, ticket, rechecked),
  };
}
