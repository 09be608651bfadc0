// Which tickets the history keeps.

import { teamsSet } from '../channels/store.js';
import { ignoreGate } from '../policy/gates.js';
import { subjectOf } from '../policy/match.js';
import { teamFieldsOf } from '../policy/schema.js';
import { nextTurn } from '../support/event-loop.js';
import { type Reading, readingOf } from '../ticket/read.js';
import type { Ticket } from '../ticket/ticket.js';
import type { HistoryDeps } from './deps.js';
import { type Digest, digestOf } from './digest.js';
import { checkLater, stillForgotten } from './forgotten.js';
import { ticketHorizon } from './retention.js';
import { type Entry, READ_VERSION, readStored, replaceTickets } from './store.js';

/** Whether the ticket has text that search does not return: form answers or the text of attachments. */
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

/** Clears a team that the worker set, so that it does not learn from itself. It stays once staff have worked on the ticket. */
function withoutOwnChoice(digest: Digest, ourTeam: string | undefined): Digest {
  if (!ourTeam || digest.staff?.length) return digest;
  const teams = Object.entries(digest.teams ?? {}).map(([field, team]) => [field, team === ourTeam ? null : team]);
  return { ...digest, teams: Object.fromEntries(teams) };
}

/** Adds tickets to the history, or replaces changed ones. Removes restricted, ignored and forgotten ones. */
export async function rememberTickets(deps: HistoryDeps, projectKey: string, all: Reading[]): Promise<void> {
  const { db, settings, policy } = deps;
  const readings = all.filter(({ ticket }) => ticket.created >= ticketHorizon(deps).getTime());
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
  const forgotten = await stillForgotten(db, changed);
  const resolved = changed.filter(({ done }) => done).map(({ id }) => id);
  const ourTeams = resolved.length > 0 ? await teamsSet(db, resolved) : undefined;
  const entries: Entry[] = [];
  for (const { ticket, masked } of toStore) {
    await nextTurn();
    if (ticket.restricted || forgotten.has(ticket.id) || ignoreGate(policy, subjectOf(masked))) continue;
    const digest = withoutOwnChoice(digestOf(ticket, masked, teamFields), ourTeams?.get(ticket.id));
    // What forms and files said is kept, as search does not show those.
    const old = stored.get(ticket.id);
    const kept = !digest.extra && old?.extra && { extra: old.extra, names: old.names ?? digest.names };
    entries.push({ ticket, summary: masked.summary, content: { ...digest, ...kept } });
  }
  // Queue the checks first: once a ticket has been removed, it no longer looks newly restricted.
  await checkLater(
    db,
    changed.filter(({ restricted }) => restricted).map(({ id }) => id),
  );
  const outdated = changed.map(({ id }) => id).filter((id) => stored.has(id));
  await replaceTickets(deps, projectKey, outdated, entries);
}
