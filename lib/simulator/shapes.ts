// The JSON in which Cloud and Data Center answer.
import type { Attachment, Comment, Issue, Site, User } from './site.js';

type Json = Record<string, unknown>;

const CUSTOM = 'com.atlassian.jira.plugin.system.customfieldtypes';

export const FIELDS = [
  { id: 'summary', name: 'Summary', custom: false, schema: { type: 'string', system: 'summary' } },
  {
    id: 'customfield_10010',
    name: 'Request Type',
    custom: true,
    schema: { type: 'sd-customerrequesttype', custom: 'com.atlassian.servicedesk:vp-origin' },
  },
  {
    id: 'customfield_10050',
    name: 'Error message',
    custom: true,
    schema: { type: 'string', custom: `${CUSTOM}:textarea` },
  },
  {
    id: 'customfield_10051',
    name: 'Environment',
    custom: true,
    schema: { type: 'option', custom: `${CUSTOM}:select` },
  },
  { id: 'customfield_10052', name: 'On call', custom: true, schema: { type: 'user', custom: `${CUSTOM}:userpicker` } },
  { id: 'customfield_10001', name: 'Team', custom: true, schema: { type: 'team', custom: `${CUSTOM}:atlassian-team` } },
  {
    id: 'customfield_10002',
    name: 'Organizations',
    custom: true,
    schema: {
      type: 'array',
      items: 'sd-customerorganization',
      custom: 'com.atlassian.servicedesk:sd-customer-organizations',
    },
  },
];

/** A team's id is its name behind this. */
export const TEAM_ID = 'team:';

/** Cloud embeds the newest comments in an issue, but this many of the oldest in a search. Data Center embeds all. */
const EMBEDDED_IN_SEARCH = 20;

type Via = 'issue' | 'search';

/** Formats a time in the site's zone, which differs from the account's. */
export function time(ms: number): string {
  return new Date(ms + 2 * 3_600_000).toISOString().replace('Z', '+0200');
}

function richText(site: Site, text: unknown): unknown {
  if (typeof text !== 'string' || site.deployment === 'datacenter') return text;
  const content = text
    .split('\n')
    .map((line) => ({ type: 'paragraph', content: line ? [{ type: 'text', text: line }] : [] }));
  return { type: 'doc', version: 1, content };
}

export function userJson(site: Site, { id, name, email, isCustomer, isApp }: User): Json {
  const identity =
    site.deployment === 'cloud'
      ? { accountId: id, accountType: isCustomer ? 'customer' : isApp ? 'app' : 'atlassian' }
      : { name: id, key: `JIRAUSER-${id}` };
  return { ...identity, displayName: name, emailAddress: email, active: true };
}

export function commentJson(site: Site, comment: Comment, expand?: string): Json {
  const withProperties = site.expandsProperties && expand?.includes('properties');
  return {
    id: comment.id,
    author: userJson(site, comment.author),
    updateAuthor: userJson(site, comment.editor ?? comment.author),
    body: richText(site, comment.body),
    created: time(comment.created),
    updated: time(comment.updated),
    visibility: comment.role && { type: 'role', value: comment.role },
    jsdPublic: site.deployment === 'cloud' ? !comment.internal : undefined,
    properties: withProperties ? Object.entries(comment.properties).map(([key, value]) => ({ key, value })) : undefined,
  };
}

export function commentPage(site: Site, issue: Issue, startAt: number, maxResults: number, expand?: string): Json {
  const comments = issue.comments
    .slice(startAt, startAt + maxResults)
    .map((comment) => commentJson(site, comment, expand));
  return { comments, startAt, maxResults, total: issue.comments.length };
}

function embeddedComments(site: Site, issue: Issue, via: Via): Json {
  const { length } = issue.comments;
  if (site.deployment === 'datacenter') return commentPage(site, issue, 0, length);
  if (via === 'search') return commentPage(site, issue, 0, EMBEDDED_IN_SEARCH);
  return commentPage(site, issue, Math.max(0, length - site.embeddedComments), site.embeddedComments);
}

/** Cloud lists the newest entry first, and Data Center the oldest. */
export function changelogJson(site: Site, { changes }: Issue): Json {
  const histories = changes.map(({ created, ...item }) => ({ created: time(created), items: [item] }));
  return { histories: site.deployment === 'cloud' ? histories.reverse() : histories };
}

function attachmentJson(site: Site, { id, name, author, bytes, created }: Attachment): Json {
  return {
    id,
    filename: name,
    author: userJson(site, author),
    created: new Date(created).toISOString(),
    size: bytes.length,
    mimeType: 'application/octet-stream',
  };
}

export function issueJson(site: Site, issue: Issue, asked: string[], via: Via = 'issue'): Json {
  const wanted = via === 'search' ? asked.filter((field) => !site.searchDrops.includes(field)) : asked;
  const roles = issue.restrictedTo ? { projectrole: [{ restrictionValue: issue.restrictedTo }] } : {};
  const named = (name: string | undefined): Json | null => (name ? { name } : null);
  const all: Json = {
    summary: issue.summary,
    description: richText(site, issue.description),
    created: time(issue.created),
    updated: time(issue.updated),
    status: {
      name: issue.resolution ? 'Resolved' : 'Waiting for support',
      statusCategory: { key: issue.resolution ? 'done' : 'new' },
    },
    resolution: named(issue.resolution),
    resolutiondate: issue.resolution ? time(issue.resolved ?? issue.updated) : null,
    project: { key: issue.project, projectTypeKey: site.projects.get(issue.project)?.type },
    issuetype: named(issue.issueType),
    priority: named(issue.priority),
    labels: issue.labels,
    components: issue.components.map(named),
    security: named(issue.securityLevel),
    issuerestriction: site.deployment === 'cloud' ? { issuerestrictions: roles, shouldDisplay: false } : undefined,
    environment: richText(site, issue.environment ?? null),
    attachment: issue.attachments?.map((attachment) => attachmentJson(site, attachment)) ?? [],
    issuelinks: issue.duplicateOf
      ? [{ type: { name: 'Duplicate' }, outwardIssue: { id: issue.duplicateOf.id, key: issue.duplicateOf.key } }]
      : [],
    reporter: userJson(site, issue.reporter),
    creator: userJson(site, issue.creator ?? issue.reporter),
    assignee: issue.assignee ? userJson(site, issue.assignee) : null,
    comment: wanted.includes('comment') || wanted.includes('*all') ? embeddedComments(site, issue, via) : undefined,
    customfield_10001: issue.team ? { id: TEAM_ID + issue.team, name: issue.team } : null,
    customfield_10002: issue.organizations?.map(named) ?? [],
    customfield_10010: issue.requestType ? { requestType: named(issue.requestType) } : null,
    customfield_10050: richText(site, issue.answer ?? null),
    customfield_10051: null,
    customfield_10052: null,
    ...issue.rawFields,
  };
  if (wanted.length === 0) return { id: issue.id };
  return {
    id: issue.id,
    key: issue.key,
    fields: wanted.includes('*all') ? all : Object.fromEntries(wanted.map((field) => [field, all[field]])),
  };
}
