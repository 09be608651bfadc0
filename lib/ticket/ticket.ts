// A ticket as Jira has it, with its secrets still in it. `readTicket` makes it fit to be used.

/** Cloud names people by `accountId` and may hide their email. Data Center has `key` and `name`. */
export interface Person {
  accountId?: string;
  key?: string;
  name?: string;
  emailAddress?: string;
  displayName?: string;
  accountType?: string;
}

export interface Comment {
  id: string;
  author?: Person;
  /** Who edited it last. */
  updateAuthor?: Person;
  /** ADF or wiki markup. */
  body?: unknown;
  /** Set when only a role or a group may read the comment. */
  visibility?: unknown;
  /** Only Cloud says. */
  jsdPublic?: boolean;
  properties: { key: string; value?: unknown }[];
}

export interface CommentPage {
  comments: Comment[];
  startAt: number;
  total: number;
}

/** What a ticket says. */
export interface TicketContent {
  summary: string;
  description: string;
  /** The portal's answers. */
  fields: { name: string; value: string }[];
  issueType?: string;
  requestType?: string;
  labels: string[];
  components: string[];
  priority?: string;
}

export interface Ticket extends TicketContent {
  id: string;
  key: string;
  projectKey: string;
  projectType?: string;
  created: number;
  updated: number;
  status: string;
  done: boolean;
  resolution?: string;
  resolvedAt?: number;
  /** It has a security level, so not every agent may see it. */
  restricted: boolean;
  /** By field id: `reporter`, `assignee` and the site's own. */
  people: Record<string, Person[]>;
  /** Some or all of them, if they were asked for. */
  comments?: CommentPage;
  /** Fields may be absent because they failed to load. Cloud's search drops those without a word. */
  partial: boolean;
  /** When it came from Jira, by `performance.now()`. */
  readAt: number;
}

/** What is known of a ticket that Jira sent in a shape that makes no sense. */
export interface UnreadableTicket {
  id: string;
  key: string;
  created?: number;
  problem: string;
}

export function isReadable(ticket: Ticket | UnreadableTicket): ticket is Ticket {
  return !('problem' in ticket);
}

export function ticketText({ summary, description, fields }: TicketContent): string {
  return [summary, description, ...fields.map((field) => field.value)].join('\n');
}

export function personId(person: Person | undefined): string | undefined {
  return person?.accountId ?? person?.key ?? person?.name;
}

export function isSamePerson(a: Person | undefined, b: Person | undefined): boolean {
  const id = (['accountId', 'key', 'name'] as const).find((name) => a?.[name] && b?.[name]);
  return id !== undefined && a?.[id] === b?.[id];
}
