// The state of a simulated Jira. The demo and the tests change it directly, as a customer or an admin would.

export interface User {
  id: string;
  name: string;
  email?: string;
  isCustomer?: boolean;
  isApp?: boolean;
}

export interface Comment {
  id: string;
  author: User;
  /** Who edited it last, if anybody has. */
  editor?: User;
  /** ADF or wiki markup as it was sent, or plain text. */
  body: unknown;
  internal: boolean;
  properties: Record<string, unknown>;
  created: number;
  updated: number;
  /** Only this role may read it. */
  role?: string;
}

export interface Attachment {
  id: string;
  name: string;
  author: User;
  bytes: Buffer;
  created: number;
}

export interface Form {
  answers: { label: string; answer: string; choice?: string }[];
  internal?: boolean;
  /** Not submitted, or reopened. */
  isOpen?: boolean;
}

/** An entry of a ticket's changelog. */
export interface Change {
  created: number;
  field: string;
  fromString: string | null;
  toString: string | null;
}

export interface Issue {
  id: string;
  key: string;
  project: string;
  summary: string;
  description: string | null;
  created: number;
  updated: number;
  /** Search returns the issue from this time on. */
  searchableAt: number;
  /** Set when the issue is done. */
  resolution?: string;
  resolved?: number;
  issueType: string;
  requestType?: string;
  priority: string;
  labels: string[];
  components: string[];
  reporter: User;
  assignee?: User;
  team?: string;
  organizations?: string[];
  /** The issue that this one is linked to as a duplicate. */
  duplicateOf?: Issue;
  securityLevel?: string;
  /** Only this role may see it. Team-managed projects on Cloud have this in place of a security level. */
  restrictedTo?: string;
  environment?: string;
  attachments?: Attachment[];
  /** Whoever filed it for the reporter. */
  creator?: User;
  /** Cloud only. */
  forms?: Form[];
  /** The portal's one free-text question. */
  answer?: string;
  comments: Comment[];
  changes: Change[];
  /** Sent in place of the real fields. Undefined leaves a field out. */
  rawFields?: Record<string, unknown>;
}

export interface Project {
  type: 'service_desk' | 'software';
  permissions: Set<string>;
  archived?: boolean;
}

export const BOT: User = { id: 'bot', name: 'On-call bot', email: 'bot@example.com' };
export const PERMISSIONS = [
  'SERVICEDESK_AGENT',
  'BROWSE_PROJECTS',
  'ADD_COMMENTS',
  'EDIT_OWN_COMMENTS',
  'DELETE_OWN_COMMENTS',
  'EDIT_ISSUES',
];

export class Site {
  token = 'simulated-token';
  /** OAuth access tokens, which are accepted as well as `token`. */
  readonly accessTokens = new Set<string>();
  /** The account's zone, in which JQL literals are read. */
  timeZone = 'America/New_York';
  pageSize = 100;
  /** Whether `expand=properties` works on comments. It is undocumented. */
  expandsProperties = true;
  /** If false, an internal comment is silently made public, as one report says that real sites can do. */
  honoursInternal = true;
  /** Whether a download honours `Range`. Data Center does not promise to. */
  honoursRange = true;
  /** How many of a ticket's newest comments Cloud sends with it. */
  embeddedComments = 100;
  /** Fields that search silently leaves out. */
  searchDrops: string[] = [];
  priorities = ['Highest', 'High', 'Medium', 'Low'];
  /** The knowledge base, which every desk shares. It is the Confluence space KB, and a body is XHTML. */
  articles: { title: string; excerpt?: string; body?: string; version?: number }[] = [];
  /** The users that the account can look up. */
  users: User[] = [];
  readonly projects = new Map<string, Project>();
  /** Oldest first. */
  readonly issues: Issue[] = [];
  /** The issues by id, and by every key that each has had. */
  private readonly index = new Map<string, Issue>();
  private readonly lastNumber = new Map<string, number>();
  private lastId = 10_000;

  constructor(
    readonly deployment: 'cloud' | 'datacenter',
    readonly clock: () => number = Date.now,
  ) {}

  addProject(key: string, type: Project['type'] = 'service_desk'): Project {
    const project = { type, permissions: new Set(PERMISSIONS) };
    this.projects.set(key, project);
    return project;
  }

  addIssue(details: Partial<Issue> & { project: string; summary: string }): Issue {
    const { created = this.clock() } = details;
    const issue: Issue = {
      id: String(++this.lastId),
      key: details.key ?? this.nextKey(details.project),
      description: null,
      updated: created,
      searchableAt: created,
      issueType: 'Incident',
      priority: 'Medium',
      labels: [],
      components: [],
      reporter: { id: 'customer', name: 'A customer', isCustomer: true },
      comments: [],
      changes: [],
      ...details,
      created,
    };
    this.issues.splice(this.issues.findLastIndex((other) => other.created <= created) + 1, 0, issue);
    this.index.set(issue.id, issue).set(issue.key, issue);
    return issue;
  }

  /** Returns undefined if the issue does not exist or the account may not see it. */
  find(idOrKey: string): Issue | undefined {
    const issue = this.index.get(idOrKey.toUpperCase());
    return issue && this.may(issue.project, 'BROWSE_PROJECTS') ? issue : undefined;
  }

  may(projectKey: string, permission: string): boolean {
    return this.projects.get(projectKey)?.permissions.has(permission) ?? false;
  }

  edit(issue: Issue, changes: Partial<Issue>): void {
    const { updated: created = this.clock() } = changes;
    for (const field of ['summary', 'description', 'priority', 'labels', 'team'] as const) {
      if (!(field in changes)) continue;
      const textIn = (values: Partial<Issue>): string | null => [values[field] ?? []].flat().join(' ') || null;
      issue.changes.push({ created, field, fromString: textIn(issue), toString: textIn(changes) });
    }
    Object.assign(issue, { updated: created }, changes);
  }

  move(issue: Issue, project: string): void {
    this.edit(issue, { project, key: this.nextKey(project) });
    this.index.set(issue.key, issue);
  }

  remove(issue: Issue): void {
    this.issues.splice(this.issues.indexOf(issue), 1);
    for (const [name, found] of this.index) if (found === issue) this.index.delete(name);
  }

  addComment(issue: Issue, details: Partial<Comment> & { author: User; body: unknown }): Comment {
    const { created = this.clock() } = details;
    const comment = {
      id: String(++this.lastId),
      internal: false,
      properties: {},
      updated: created,
      ...details,
      created,
    };
    issue.comments.push(comment);
    issue.updated = Math.max(issue.updated, created);
    return comment;
  }

  attach(issue: Issue, name: string, content: string | Buffer, author = issue.reporter): Attachment {
    const attachment = { id: String(++this.lastId), name, author, bytes: Buffer.from(content), created: this.clock() };
    this.edit(issue, { attachments: [...(issue.attachments ?? []), attachment] });
    return attachment;
  }

  private nextKey(project: string): string {
    const number = (this.lastNumber.get(project) ?? 0) + 1;
    this.lastNumber.set(project, number);
    return `${project}-${number}`;
  }
}
