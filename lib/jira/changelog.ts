import { z } from 'zod';
import { fold } from '../support/text.js';
import type { Change } from '../ticket/changes.js';
import { timeSchema } from './shapes.js';

/** An item that lacks `toString` inherits JavaScript's method of that name. */
const text = z.string().catch('');
const historySchema = z.object({
  created: timeSchema,
  items: z.array(z.object({ field: text, fieldId: text, fromString: text, toString: text })),
});
const issueSchema = z.object({ changelog: z.object({ histories: z.array(z.unknown()) }) });

/** Parses the changes of an issue read with `expand=changelog`. An entry that cannot be read is left out. */
export function parseChangelog(issue: unknown): Change[] {
  const histories = issueSchema.safeParse(issue).data?.changelog.histories ?? [];
  return histories
    .flatMap((history) => historySchema.safeParse(history).data ?? [])
    .flatMap(({ created, items }) =>
      items.map((item) => ({
        at: created,
        field: fold(item.field),
        fieldId: item.fieldId,
        from: item.fromString,
        to: item.toString,
      })),
    );
}
