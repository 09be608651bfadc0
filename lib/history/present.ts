// What a note says of the hits. Every word of it comes from the recheck, and none from the stored copy.

import type { Jira } from '../jira/client.js';
import type { Burst, Findings, SimilarTicket } from '../note/findings.js';
import { cut, oneLine } from '../support/text.js';
import { quotable } from '../ticket/quote.js';
import { readTicket } from '../ticket/read.js';
import { richText } from '../ticket/rich-text.js';
import type { Ticket } from '../ticket/ticket.js';
import { isReadable, isSamePerson, personId } from '../ticket/ticket.js';
import { BURST_WINDOW } from './corpus-cache.js';

const MAX_SHOWN = 3;
/** Some may fail the recheck. */
const MAX_CONSIDERED = 2 * MAX_SHOWN;
/** With those, within the 50 issues that Cloud will reconcile in one search. */
const MAX_IN_BURST = 40;
const MAX_COMMENTS_READ = 20;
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
  /** The ids of those that Jira did not show, or showed to be restricted. */
  unfit: string[];
}

function resolvedFirst(hits: Rechecked['hits']): Rechecked['hits'] {
  return hits.filter((hit) => !hit.isWeak).sort((a, b) => Number(b.past.done) - Number(a.past.done));
}

/**
 * Where search is silent on a restriction, reads the ticket itself, until enough of them are known to be open.
 * Updates `found`.
 */
async function confirmOpen(jira: Jira, found: Map<string, Ticket>, inOrder: Hit[], enough: number): Promise<void> {
  let open = 0;
  for (const { id } of inOrder.slice(0, MAX_CONSIDERED)) {
    if (open === enough) return;
    const past = found.get(id);
    const read = past?.mayBeRestricted && !past.restricted ? await jira.ticket(id) : past;
    if (read && isReadable(read)) found.set(id, read);
    else found.delete(id);
    if (found.get(id)?.mayBeRestricted === false) open++;
  }
}

/** One request, as a rule. Whatever Jira does not confirm, as of now, to be in this project is dropped, as is a restricted ticket. */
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
  const found = new Map((ids.size > 0 ? await jira.ticketsByIds([...ids]) : []).map((past) => [past.id, past]));
  const fit = (some: Hit[]): Rechecked['hits'] =>
    some.flatMap((hit) => {
      const past = found.get(hit.id);
      return past?.projectKey === ticket.projectKey && !past.restricted ? { ...hit, past } : [];
    });
  await confirmOpen(jira, found, resolvedFirst(fit(hits)), MAX_SHOWN);
  await confirmOpen(jira, found, fit(recent), 1);
  const unfit = [...ids].filter((id) => found.get(id)?.restricted ?? true);
  return { hits: fit(hits), isCut: recent.length > MAX_IN_BURST, unfit };
}

function byAge(a: { id: string; created: number }, b: { id: string; created: number }): number {
  return a.created - b.created || Number(a.id) - Number(b.id);
}

type Mask = (text: string) => string;

/** Knows the secrets of both tickets, and of every comment on the past one: an agent may repeat one without its label. */
function maskFor(ticket: Ticket, past: Ticket): Mask {
  const replies = past.comments?.comments.slice(-MAX_COMMENTS_READ).map(({ body }) => richText(body, 4000)) ?? [];
  const [theirs, ours] = [readTicket({ ...past, replies }), readTicket(ticket)];
  return (text) => ours.mask(theirs.mask(text));
}

async function lastAgentComment(
  jira: Jira,
  { comments: page, people }: Ticket,
  mask: Mask,
): Promise<string | undefined> {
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
  return (comment && cut(quotable(richText(comment.body), { mask }), 200)) || undefined;
}

async function describe(jira: Jira, past: Ticket, score: number, mask: Mask): Promise<SimilarTicket> {
  return {
    key: past.key,
    url: jira.link(past.key),
    summary: cut(oneLine(mask(past.summary)), 120),
    score: Number(score.toFixed(2)),
    status: past.status,
    resolved: past.done,
    resolution: past.resolution,
    resolvedAt: past.resolvedAt === undefined ? undefined : new Date(past.resolvedAt).toISOString(),
    lastAgentComment: past.done ? await lastAgentComment(jira, past, mask) : undefined,
  };
}

function burstOf(jira: Jira, ticket: Ticket, { hits, isCut }: Rechecked): Burst | undefined {
  const earlier = hits
    .map(({ past }) => past)
    .filter(({ created }) => created >= ticket.created - BURST_WINDOW)
    .sort(byAge);
  const first = earlier.find((past) => !past.mayBeRestricted);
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
  const shown = resolvedFirst(rechecked.hits.filter(({ past }) => !past.mayBeRestricted)).slice(0, MAX_SHOWN);
  return {
    similar: await Promise.all(shown.map(({ past, score }) => describe(jira, past, score, maskFor(ticket, past)))),
    burst: burstOf(jira, ticket, rechecked),
  };
}
