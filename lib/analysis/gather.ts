import type { SearchDeps } from '../history/deps.js';
import { findSimilar, type SearchOptions } from '../history/similar.js';
import { suggestTeam } from '../history/team.js';
import type { Jira } from '../jira/client.js';
import type { NoteSite } from '../note/compose.js';
import { examine } from '../note/examine.js';
import type { Findings } from '../note/findings.js';
import type { Policy } from '../policy/schema.js';
import type { MaskedTicket } from '../ticket/read.js';
import type { Ticket } from '../ticket/ticket.js';

/** A dry run may have no database, and so no history. */
export type GatherDeps = { policy: Policy } & (SearchDeps | { past?: undefined });

/** Everything that is known without a model: what the ticket and the policy say, and what the desk's past says. */
export async function gather(
  deps: GatherDeps,
  ticket: Ticket,
  masked: MaskedTicket,
  options?: SearchOptions,
): Promise<Findings> {
  const findings = examine(deps.policy, masked);
  // What seems to be missing may be in a field that failed to load.
  if (ticket.partial) findings.missing = [];
  if (!deps.past || deps.settings.AUTO_ONCALL_HISTORY_DAYS === 0) return findings;
  return {
    ...findings,
    ...(await findSimilar(deps, ticket, masked, options)),
    ...(await suggestTeam(deps, ticket, masked)),
  };
}

export async function noteSiteOf(jira: Jira): Promise<NoteSite> {
  return { timeZone: (await jira.site()).account.timeZone, link: (key) => jira.link(key) };
}
