// The team that a note suggests.
import type { Findings } from '../note/findings.js';
import { type Policy, teamFieldsOf } from '../policy/schema.js';
import type { Reading } from '../ticket/read.js';
import { valuesOf } from '../ticket/ticket.js';
import type { Digest } from './digest.js';
import type { Past } from './past.js';
import type { Routing } from './router.js';
import { termsOf } from './terms.js';

/** A field is in use if this share of the resolved tickets have it set. */
const IN_USE = 0.25;

/** Returns the first team field that is in use. Every Cloud site has a Team field, and many desks leave it empty. */
export function fieldInUse(resolved: Pick<Digest, 'teams'>[], teamFields: string[]): string | undefined {
  return teamFields.find((field) => resolved.filter(({ teams }) => teams?.[field]).length > IN_USE * resolved.length);
}

export function teach({ field, router }: Routing, resolved: Digest): void {
  const team = resolved.teams?.[field];
  if (team) router.learn(resolved, team);
}

/** Suggests no team if the ticket is already assigned to that team. */
export async function suggestTeam(
  { past, policy }: { past: Past; policy: Policy },
  { ticket, masked }: Reading,
): Promise<Pick<Findings, 'suggestedTeam' | 'teamVotes'>> {
  const teamFields = teamFieldsOf(policy);
  const routing = teamFields.length > 0 ? await past.routing(ticket.projectKey, teamFields) : undefined;
  const suggestion = routing?.router.suggest(termsOf(masked));
  if (!routing || !suggestion) return {};
  const { team, ...teamVotes } = suggestion;
  return valuesOf(ticket, routing.field).includes(team) ? {} : { suggestedTeam: team, teamVotes };
}
