// Which tickets the history keeps.

import { ignoreGate } from '../policy/gates.js';
import { subjectOf } from '../policy/match.js';
import { teamFieldsOf } from '../policy/schema.js';
import { nextTurn } from '../support/event-loop.js';
import { type Reading, readingOf } from '../ticket/read.js';
import type { Ticket } from '../ticket/ticket.js';
import type { HistoryDeps } from './deps.js';
import { digestOf } from './digest.js';
import { checkLater, keptOut } from './forgotten.js';
import { type Entry, horizon, READ_VERSION, readStored, replaceTickets } from './store.js';

/** Whether it has text that search does not show. */
export function hasExtras({ fields, files }: Ticket): boolean {
  return fields.some(({ isInForm }) => isInForm) || files.some(({ text }) => text);
}

/** Reads a page of tickets. Other work runs in between, since a large ticket takes a while. */
export async function readEach(tickets: Ticket[]): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const ticket of tickets) {
    await nextTurn();
    readings.push(readingOf(ticket));
  }
  return readings;
}

/** Adds a project's tickets, or replaces those that have changed. A restricted, ignored or forgotten one is removed. */
export async function rememberTickets(deps: HistoryDeps, projectKey: string, all: Reading[]): Promise<void> {
  const { db, settings, policy } = deps;
  const readings = all.filter(({ ticket }) => ticket.created >= horizon(deps).getTime());
  if (settings.AUTO_ONCALL_HISTORY_DAYS === 0 || readings.length === 0) return;
  const stored = await readStored(
    db,
    readings.map(({ ticket }) => ticket.id),
  );
  const teamFields = teamFieldsOf(policy);
  const toStore = readings.filter(({ ticket }) => {
    const old = stored.get(ticket.id);
    if (ticket.restricted) return old !== undefined;
    if (!old || old.version < READ_VERSION || Object.keys(old.teams ?? {}).join() !== teamFields.join()) return true;
    return ticket.updated > old.updated.getTime() || hasExtras(ticket);
  });
  if (toStore.length === 0) return;

  const changed = toStore.map(({ ticket }) => ticket);
  const forgotten = await keptOut(db, changed);
  const entries: Entry[] = [];
  for (const { ticket, masked } of toStore) {
    await nextTurn();
    if (ticket.restricted || forgotten.has(ticket.id) || ignoreGate(policy, subjectOf(masked))) continue;
    const digest = digestOf(ticket, masked, teamFields);
    const extra = digest.extra ?? stored.get(ticket.id)?.extra ?? undefined;
    entries.push({ ticket, summary: masked.summary, content: { ...digest, extra } });
  }
  // First, since a ticket that has been removed no longer looks newly restricted.
  await checkLater(
    db,
    changed.filter(({ restricted }) => restricted).map(({ id }) => id),
  );
  const outdated = changed.map(({ id }) => id).filter((id) => stored.has(id));
  await replaceTickets(deps, projectKey, outdated, entries);
}
