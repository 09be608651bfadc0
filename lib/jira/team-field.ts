// The value with which a team is set. Jira takes ids, and lists no teams, so it is copied from a ticket that has the team.
import { valuesIn } from './field-values.js';
import type { Fields } from './fields.js';

/** The ids of the fields that go by this folded name. */
export function idsOfField({ names }: Fields, name: string): string[] {
  if (/^component(?:\/?s)?$/.test(name)) return ['components'];
  return [...names].filter(([, aliases]) => aliases.includes(name)).map(([id]) => id);
}

/** What an edit takes, for a value as Jira shows it. Of a list, only the first. */
function editValue(id: string, shown: unknown): unknown {
  if (Array.isArray(shown)) return [editValue(id, shown[0])];
  if (typeof shown !== 'object' || shown === null) return shown;
  const value = shown as Record<string, unknown>;
  if (value.accountId) return { accountId: value.accountId };
  // A group, or a user on Data Center.
  if (value.id === undefined) return { name: value.name };
  // The Team field takes a bare id. An option and a component take an object.
  return id === 'components' || 'value' in value ? { id: String(value.id) } : String(value.id);
}

/** The edit that gives a ticket the same team as one with these fields, if that has the team. */
export function editFor(
  team: string,
  fields: Record<string, unknown>,
  ids: string[],
): Record<string, unknown> | undefined {
  const id = ids.find((one) => valuesIn(fields[one])[0] === team);
  return id === undefined ? undefined : { [id]: editValue(id, fields[id]) };
}
