import { fold } from '../support/text.js';
import { ORGANIZATIONS, TEAM } from '../ticket/ticket.js';
import type { components } from './openapi.js';

/** Which of a site's fields matter. Their ids and names differ from site to site. */
export interface Fields {
  requestType?: string;
  /** Text and select fields, where a portal's answers land: names by id. */
  answers: Map<string, string>;
  /** Fields that name people, for the L1 gate. */
  people: string[];
  /** The field in `people` that lists the customers who follow a request. */
  participants?: string;
  /** The field that counts a ticket's forms. Only some Cloud sites have it. */
  formCount?: string;
  /** Every field that a policy may name, as a map from its id to its folded names. */
  names: Map<string, string[]>;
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
  'issuerestriction',
];

/** Jira's own custom fields, such as Sprint, Rank and Development. Their types say "string" too. */
const JIRAS_OWN = /^com\.(?:pyxis\.|atlassian\.(?!jira\.plugin\.system\.customfieldtypes:))/;
const FORM_COUNT = 'com.atlassian.jira.plugins.proforma-managed-fields:forms-total-field-cftype';

/** Standard names by field type, since a site may rename or translate these fields. */
const USUAL_NAMES: Record<string, string> = {
  'com.atlassian.jira.plugin.system.customfieldtypes:atlassian-team': TEAM,
  'com.atlassian.teams:rm-teams-custom-field-team': TEAM,
  'com.atlassian.servicedesk:sd-customer-organizations': ORGANIZATIONS,
};

export function classifyFields(all: components['schemas']['Field'][]): Fields {
  const fields: Fields = {
    answers: new Map([['environment', 'Environment']]),
    people: ['assignee', 'reporter', 'creator'],
    names: new Map([
      ['environment', ['environment']],
      ['assignee', ['assignee']],
    ]),
  };
  for (const { id = '', name = id, schema = {} } of all) {
    if (!id.startsWith('customfield_')) continue;
    const type = schema.type === 'array' ? schema.items : schema.type;
    if (schema.custom === 'com.atlassian.servicedesk:sd-request-participants') fields.participants = id;
    if (schema.custom === 'com.atlassian.servicedesk:vp-origin') fields.requestType = id;
    else if (schema.custom === FORM_COUNT) fields.formCount = id;
    else if (type === 'user') fields.people.push(id);

    const usualName = USUAL_NAMES[schema.custom ?? ''] ?? (type === 'team' ? TEAM : undefined);
    if (!usualName && JIRAS_OWN.test(schema.custom ?? '')) continue;
    const isAnswer = !usualName && (type === 'string' || type?.startsWith('option'));
    if (isAnswer) fields.answers.set(id, name);
    if (isAnswer || usualName || ['group', 'number', 'user'].includes(type ?? '')) {
      fields.names.set(id, [...new Set([id, fold(name), usualName ?? id])]);
    }
  }
  return fields;
}

/** The `fields` to ask for. */
export function fieldIds({ requestType, formCount, names, people }: Fields): string[] {
  const ours = [requestType, formCount].flatMap((id) => id ?? []);
  return [...new Set([...SYSTEM_FIELDS, 'comment', 'attachment', 'issuelinks', ...ours, ...names.keys(), ...people])];
}

/** The fields that Jira itself maintains, which no app can break. */
export function plainFieldIds({ people }: Fields): string[] {
  return [...SYSTEM_FIELDS, ...people];
}
