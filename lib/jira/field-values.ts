// What a ticket's fields are set to, for the policy and for routing.
import { fold } from '../support/text.js';
import { richText, shortText } from '../ticket/rich-text.js';
import type { Fields } from './fields.js';

const MAX_VALUES = 100;
const MAX_LENGTH = 255;

/** A cascading select returns two values: "parent" and "parent / child". */
export function valuesIn(raw: unknown): string[] {
  if (Array.isArray(raw)) return raw.slice(0, MAX_VALUES).flatMap(valuesIn);
  if (typeof raw === 'string' || typeof raw === 'number') return [shortText(String(raw).slice(0, MAX_LENGTH))];
  if (typeof raw !== 'object' || raw === null) return [];
  const { type, value, child, displayName, name, title } = raw as Record<string, unknown>;
  if (type === 'doc') return [richText(raw, MAX_LENGTH)];
  const own = valuesIn(value ?? displayName ?? name ?? title);
  return [...own, ...valuesIn(child).map((text) => `${own[0]} / ${text}`)];
}

/** Maps each folded name of a field to its values. Two fields with the same name share their values. */
export function fieldValues(all: Record<string, unknown>, { names }: Fields): Map<string, string[]> {
  const byName = new Map<string, string[]>();
  for (const [id, aliases] of names) {
    const values = valuesIn(all[id]).filter((value) => fold(value));
    if (values.length === 0) continue;
    for (const name of aliases) byName.set(name, [...(byName.get(name) ?? []), ...values]);
  }
  return byName;
}
