import type { Queryable } from '../db/database.js';
import type { SearchDeps } from '../history/deps.js';
import { findSimilar, type SearchOptions } from '../history/similar.js';
import { suggestTeam } from '../history/team.js';
import type { Jira } from '../jira/client.js';
import type { NoteSite } from '../note/compose.js';
import { examine } from '../note/examine.js';
import type { Findings } from '../note/findings.js';
import type { Policy } from '../policy/schema.js';
import { type OnCall, ScheduleUnavailable } from '../schedules/on-call.js';
import type { Logger } from '../support/log.js';
import { fold } from '../support/text.js';
import type { MaskedTicket } from '../ticket/read.js';
import type { Ticket } from '../ticket/ticket.js';
import { type EvidenceDeps, gatherEvidence } from './sources/evidence.js';

/** A dry run may have no database, and so no history. */
export type GatherDeps = { policy: Policy; log: Logger; onCall?: OnCall } & (SearchDeps | { past?: undefined });

/** A schedule that cannot be read holds no note back. */
async function namesOnCall({ policy, log, onCall }: GatherDeps, scenario: string): Promise<string[] | undefined> {
  const name = policy.scenarios.find((one) => fold(one.name) === fold(scenario))?.escalate?.schedule;
  const schedule = policy.schedules.get(name ?? '');
  if (!name || !schedule || !onCall) return undefined;
  try {
    const people = await onCall.peopleOn(name, schedule);
    const names = people.flatMap(({ displayName }) => displayName ?? []);
    return names.length > 0 || people.length === 0 ? names : undefined;
  } catch (error) {
    if (!(error instanceof ScheduleUnavailable)) throw error;
    log.warn(`The note does not say who is on call. ${error.message}`);
    return undefined;
  }
}

/** What the ticket and the policy say, and what the desk's past says. A backtest stops here. */
export async function gather(
  deps: GatherDeps,
  ticket: Ticket,
  masked: MaskedTicket,
  options?: SearchOptions,
): Promise<Findings> {
  const findings = examine(deps.policy, masked);
  findings.onCall = await namesOnCall(deps, findings.scenario);
  // What seems to be missing may be in a field that failed to load.
  if (ticket.partial) findings.missing = [];
  if (!deps.past || deps.settings.AUTO_ONCALL_HISTORY_DAYS === 0) return findings;
  return {
    ...findings,
    ...(await findSimilar(deps, ticket, masked, options)),
    ...(await suggestTeam(deps, ticket, masked)),
  };
}

/** Everything that is known without a model: that, and beside it the sources' evidence. */
export async function gatherWithEvidence(
  deps: GatherDeps & EvidenceDeps,
  ticket: Ticket,
  masked: MaskedTicket,
  options: SearchOptions & { db?: Queryable } = {},
): Promise<Findings> {
  const [findings, evidence] = await Promise.all([
    gather(deps, ticket, masked, options),
    gatherEvidence(deps, ticket, masked, options.db),
  ]);
  return { ...findings, evidence };
}

export async function noteSiteOf(jira: Jira): Promise<NoteSite> {
  return { timeZone: (await jira.site()).account.timeZone, link: (key) => jira.link(key) };
}
