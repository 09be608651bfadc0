// A ticket as Jira has it, with its secrets still in it. `readTicket` makes it fit to be used.
import { fold } from '../support/text.js';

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
  created?: string;
  /** Set when only a role or a group may read the comment. */
  visibility?: unknown;
  /** Only Cloud says. */
  jsdPublic?: boolean;
  /** False for a stranger's mail, which Cloud adds as an internal comment. */
  jsdAuthorCanSeeRequest?: boolean;
  properties: { key: string; value?: unknown }[];
}

export interface CommentPage {
  comments: Comment[];
  startAt: number;
  total: number;
}

/** A person's comment that every agent may read. */
export interface Remark {
  /** `unknown`: this ticket does not tell. It may be an agent, or a colleague of the reporter. */
  by: 'staff' | 'customer' | 'unknown';
  author: Person;
  /** ADF or wiki markup. */
  body: unknown;
  created?: number;
}

/** An answer to one of the portal's questions. */
export interface Answer {
  name: string;
  value: string;
  /** It was picked from a list, and so is no secret. */
  isChoice?: boolean;
  /** It is in a Cloud form, which search does not show. */
  isInForm?: boolean;
}

/** What is kept of a screenshot. All of it is masked. */
export interface Picture {
  /** The error with the lines around it, or all of a short message. */
  text: string;
  /** The error's own line, which is all that a note copies. */
  errorLine?: string;
  /** The kinds of the secrets that it shows. */
  secrets: string[];
  /** Set for a logo or a signature's icon. */
  isLogo?: boolean;
}

/** A file that a customer attached. */
export interface TicketFile {
  name: string;
  /** Its first and last part, if it has been read. */
  text?: string;
  /** Set for a mail, whose text is its subject and then its body. */
  isMail?: boolean;
  picture?: Omit<Picture, 'text'>;
}

/** Where to get one. */
export interface Attachment {
  id: string;
  name: string;
  mimeType?: string;
  size: number;
  url?: string;
}

/** What a ticket says. */
export interface TicketContent {
  summary: string;
  description: string;
  /** A mail below the description that may be an old thread. It gives facts and search words, and meets no rule. */
  earlierMail?: string;
  fields: Answer[];
  /** The comments of the reporter and the other customers, oldest first. */
  replies: string[];
  files: TicketFile[];
  issueType?: string;
  requestType?: string;
  labels: string[];
  components: string[];
  priority?: string;
}

/** Where a ticket is filed, and by whom. The policy may match it; it is never copied, or shown to a model. */
export interface Filing {
  projectKey: string;
  /** By field id: `reporter`, `assignee` and the site's own. */
  people: Record<string, Person[]>;
  /** What its fields are set to, by each one's id and its folded name. */
  values: Map<string, string[]>;
}

/** The names under which `values` has these fields, whatever the site calls them. */
export const TEAM = 'team';
export const ORGANIZATIONS = 'organizations';

export type FiledContent = TicketContent & Partial<Filing>;

export interface Ticket extends TicketContent, Filing {
  id: string;
  key: string;
  projectType?: string;
  created: number;
  updated: number;
  status: string;
  done: boolean;
  resolution?: string;
  resolvedAt?: number;
  /** The keys of the earlier tickets that are linked to it as duplicates. */
  duplicates?: string[];
  /** It has a security level or a restriction, so not every agent may see it. */
  restricted: boolean;
  /** True also if Jira left out a field that would tell. */
  mayBeRestricted: boolean;
  /** One for each of `files`. */
  attachments: Attachment[];
  /** Jira says that it has a form. */
  hasForms: boolean;
  /** Some or all of them, if they were asked for. */
  comments?: CommentPage;
  /** The comments that people wrote, oldest first. */
  remarks: Remark[];
  /** Fields may be absent because they failed to load. Cloud's search drops those without a word. */
  partial: boolean;
  /** A form or a file could not be had just now. */
  lacksExtras?: boolean;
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

const attachedMails = ({ files }: TicketContent): string[] =>
  files.flatMap(({ isMail, text }) => (isMail && text) || []);

/** What people wrote. The portal's questions are not their words, and nor is a file, unless it is a mail. */
export function ticketText(ticket: TicketContent): string {
  const { summary, description, fields, replies } = ticket;
  return [summary, description, ...fields.map((field) => field.value), ...replies, ...attachedMails(ticket)].join('\n');
}

/** Like `ticketText`, but with the questions, which tell what a bare answer is: "Request ID: 8f3k2m". */
export function labelledText(ticket: TicketContent): string {
  const label = ({ name, value }: Answer): string => `${name}:${value.includes('\n') ? '\n' : ' '}${value}`;
  const { summary, description, fields, replies } = ticket;
  return [summary, description, ...fields.map(label), ...replies, ...attachedMails(ticket)].join('\n');
}

/** What a field is set to, or a form's question is answered with. `name` is folded. */
export function valuesOf(ticket: FiledContent, name: string): string[] {
  if (/^component(?:\/?s)?$/.test(name)) return ticket.components;
  if (/^labels?$/.test(name)) return ticket.labels;
  if (name === 'priority') return ticket.priority ? [ticket.priority] : [];
  const answers = ticket.fields.filter((answer) => fold(answer.name) === name).map(({ value }) => value);
  return [...(ticket.values?.get(name) ?? []), ...answers];
}

export function personId(person: Person | undefined): string | undefined {
  return person?.accountId ?? person?.key ?? person?.name;
}

export function isSamePerson(a: Person | undefined, b: Person | undefined): boolean {
  const id = (['accountId', 'key', 'name'] as const).find((name) => a?.[name] && b?.[name]);
  return id !== undefined && a?.[id] === b?.[id];
}
