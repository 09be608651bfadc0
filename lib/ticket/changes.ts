// A ticket as it was before each of its latest changes.
import { groupBy } from '../support/lists.js';
import { fold } from '../support/text.js';
import { richText } from './rich-text.js';
import type { Ticket } from './ticket.js';

/** One field's change, as Jira's changelog words it. */
export interface Change {
  at: number;
  /** Its name, folded. */
  field: string;
  fieldId?: string;
  from: string;
  to: string;
}

/** Stands for a customer's comment among the changes. */
const REPLY = 'a reply';

function undo(ticket: Ticket, { field, fieldId = '', from, to }: Change): Ticket {
  switch (field) {
    case REPLY:
      return { ...ticket, replies: ticket.replies.slice(0, -1) };
    case 'summary':
    case 'description':
    case 'priority':
      return { ...ticket, [field]: field === 'description' ? richText(from) : from };
    case 'issuetype':
      return { ...ticket, issueType: from };
    case 'request type':
    case 'customer request type':
      return { ...ticket, requestType: from };
    case 'labels':
      return { ...ticket, labels: from.split(' ').filter(Boolean) };
    case 'component':
      return { ...ticket, components: [...ticket.components.filter((name) => name !== to), from].filter(Boolean) };
  }
  if (!ticket.values.has(field)) return ticket;
  const before = from.split(/, ?/).filter(Boolean);
  const fields = ticket.fields.map((answer) => (fold(answer.name) === field ? { ...answer, value: from } : answer));
  return { ...ticket, fields, values: new Map(ticket.values).set(field, before).set(fieldId, before) };
}

/** Newest first, back to the time `after`. The customers' replies count as changes. */
export function* earlierVersions(
  ticket: Ticket,
  changes: Change[],
  after: number,
): Generator<{ until: number; ticket: Ticket }> {
  const replies = ticket.remarks.flatMap(({ by, created }) =>
    by === 'customer' && created ? { at: created, field: REPLY, from: '', to: '' } : [],
  );
  const newestFirst = [...changes, ...replies].filter(({ at }) => at > after).sort((a, b) => b.at - a.at);
  let version = ticket;
  for (const together of groupBy(newestFirst, ({ at }) => String(at))) {
    const earlier = together.reduce(undo, version);
    if (earlier !== version) yield { until: together[0].at, ticket: earlier };
    version = earlier;
  }
}
