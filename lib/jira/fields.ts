import type { components } from './openapi.js';

/** Which of a site's fields matter. Their ids and names differ from site to site. */
export interface Fields {
  requestType?: string;
  /** Text and select fields, where a portal's answers land: names by id. */
  answers: Map<string, string>;
  /** Fields that name people, for the L1 gate. */
  people: string[];
  /** The one of those that names the customers who follow a request. */
  participants?: string;
}

const SYSTEM_FIELDS = [
  'summary',
  'description',
  'created',
  'updated',
  'status',
  'resolution',
  'resolutiondate',
  'project',
  'issuetype',
  'labels',
  'components',
  'priority',
  'security',
];

export function sortFields(all: components['schemas']['Field'][]): Fields {
  const fields: Fields = { answers: new Map(), people: ['assignee', 'reporter', 'creator'] };
  for (const { id = '', name = id, schema = {} } of all) {
    if (!id.startsWith('customfield_')) continue;
    const type = schema.type === 'array' ? schema.items : schema.type;
    if (schema.custom === 'com.atlassian.servicedesk:sd-request-participants') fields.participants = id;
    if (schema.custom === 'com.atlassian.servicedesk:vp-origin') fields.requestType = id;
    else if (type === 'user') fields.people.push(id);
    else if (type === 'string' || type?.startsWith('option')) fields.answers.set(id, name);
  }
  return fields;
}

/** The `fields` to ask for. */
export function fieldIds({ requestType, answers, people }: Fields): string[] {
  return [...SYSTEM_FIELDS, ...(requestType ? [requestType] : []), ...answers.keys(), ...people];
}

/** Those that Jira itself keeps, and no app can break. */
export function plainFieldIds({ people }: Fields): string[] {
  return [...SYSTEM_FIELDS, ...people];
}
