// Runs the checks of `doctor`, which report each misconfiguration with its fix. They only read.

import type { BaseContext } from '../../app/context.js';
import { loadPolicy } from '../../app/policy.js';
import type { Permission, Project } from '../../jira/client.js';
import { scopeProblem } from '../../poll/scope.js';
import { Failure, messageOf } from '../../support/errors.js';
import { TIME_LIMIT } from '../../support/http.js';
import { duration, plural } from '../../support/text.js';
import { withTimeLimit } from '../../support/time-limit.js';
import type { Ticket } from '../../ticket/ticket.js';
import { personId } from '../../ticket/ticket.js';
import { sampleTickets } from '../sample.js';
import { tokenExpiry } from '../status/attention.js';
import { checkAnalyzer } from './analyzer.js';
import { type Check, fault, ok, warning } from './check.js';
import { checkDatabase } from './database.js';
import { checkFields, checkL1, checkNames, checkOtherProjects } from './policy.js';
import { checkServices } from './services.js';
import { checkSources } from './sources.js';

const PERMISSIONS: [Permission, typeof fault, string][] = [
  ['SERVICEDESK_AGENT', fault, 'is not an agent, so its comments could be public and none is written'],
  ['ADD_COMMENTS', fault, 'may not comment'],
  ['EDIT_OWN_COMMENTS', fault, 'may not edit its comments, so a rerun fails'],
  [
    'DELETE_OWN_COMMENTS',
    warning,
    'may not delete its comments, so a note that Jira made public could only be blanked',
  ],
];

async function* checkProject(
  { jira, policy }: Pick<BaseContext, 'jira' | 'policy'>,
  key: string,
  project: Project,
  tickets: Ticket[],
): AsyncGenerator<Check> {
  const topic = `project ${key}`;
  // Data Center may report the project's type only on its tickets.
  const type = project.projectTypeKey ?? tickets.find((ticket) => ticket.projectKey === key)?.projectType;
  if (type && type !== 'service_desk') {
    return yield fault(
      topic,
      `It is a ${type} project, which has no internal comments.`,
      'Take it out of AUTO_ONCALL_PROJECTS.',
    );
  }
  const granted = await jira.permissions(key);
  const lacking = PERMISSIONS.filter(([permission]) => !granted.includes(permission));
  for (const [permission, level, consequence] of lacking) {
    const fix =
      permission === 'SERVICEDESK_AGENT'
        ? 'Give it an agent licence and the Service Desk Team role.'
        : `Grant it ${permission} in the permission scheme.`;
    yield level(topic, `The account ${consequence} (${permission}).`, fix);
  }
  const addsLabels = [...policy.flags, ...policy.scenarios, policy.bursts].some((one) => one?.labels);
  const edits = [addsLabels && "add the policy's labels", policy.routing?.assign && 'set the team'].filter(Boolean);
  if (edits.length > 0 && !granted.includes('EDIT_ISSUES')) {
    yield fault(
      topic,
      `The account may not ${edits.join(' or ')} (EDIT_ISSUES).`,
      'Grant it EDIT_ISSUES in the permission scheme.',
    );
  }
  if (lacking.length === 0) yield ok(topic, 'The account is an agent, and may add, edit and delete its comments.');
}

async function* checkForms({ jira }: Pick<BaseContext, 'jira'>, ticket?: Ticket): AsyncGenerator<Check> {
  try {
    const count = ticket && (await withTimeLimit(TIME_LIMIT, (signal) => jira.countForms(ticket, signal)));
    if (count !== undefined) yield ok('forms', 'The Forms API answers.');
  } catch (error) {
    yield warning(
      'forms',
      `Notes will lack the answers in forms. The Forms API failed: ${messageOf(error).replace(/\.$/, '')}.`,
      'Let api.atlassian.com through the firewall, give a scoped token read:jira-work, or set JIRA_FORMS_URL.',
    );
  }
}

async function* checkJira(base: BaseContext): AsyncGenerator<Check> {
  const { jira, settings } = base;
  const site = await jira.site();
  const { account } = site;
  yield ok(
    'token',
    `Signed in to Jira ${(await jira.deployment()).name} at ${settings.JIRA_BASE_URL} as ${account.displayName ?? personId(account)}.`,
  );

  for (const { problem, advice } of tokenExpiry(settings, base.clock())) yield warning('token', problem, advice);

  const skew = account.clockSkewMs;
  if (skew === 0) yield ok('clock', "This machine's clock agrees with Jira's.");
  else {
    const message = `This machine's clock is ${duration(Math.abs(skew))} ${skew > 0 ? 'ahead of' : 'behind'} Jira's.`;
    yield warning('clock', `${message} Polls allow for the skew, but other times will be wrong.`, 'Sync it with NTP.');
  }

  const zone = settings.AUTO_ONCALL_JIRA_JQL_TIMEZONE;
  if (account.timeZone === zone) yield ok('time zone', `${zone}, as the account has it.`);
  else {
    yield warning(
      'time zone',
      `The account's zone is ${account.timeZone ?? 'unknown'}, and the setting is ${zone}. No ticket is lost, but polls may read more than they need.`,
      account.timeZone
        ? `Set AUTO_ONCALL_JIRA_JQL_TIMEZONE=${account.timeZone}`
        : "Choose a zone in the account's profile.",
    );
  }

  const projects = new Map<string, Project>();
  let isInScope = true;
  for (const key of settings.AUTO_ONCALL_PROJECTS) {
    const problem = await scopeProblem(base, key);
    if (problem) yield fault(`project ${key}`, problem);
    isInScope &&= !problem;
    const project = await jira.project(key);
    if (project) projects.set(key, project);
  }
  if (isInScope && settings.AUTO_ONCALL_JQL) yield ok('extra JQL', 'Jira accepts it.');

  const tickets = await sampleTickets(jira, [...projects.keys()]);
  for (const [key, project] of projects) yield* checkProject(base, key, project, tickets);
  yield* checkForms(base, tickets[0]);
  yield* checkNames(base, [...projects.values()], tickets, await jira.priorities());
  yield* checkFields(base, site);
  yield* checkOtherProjects(base);
  yield* checkL1(base, site, tickets);
}

/** Runs every check. One that throws a Failure is reported as a fault, and the others still run. */
export async function* diagnose(given: BaseContext, policyPath: string | undefined): AsyncGenerator<Check> {
  let base = given;
  try {
    base = {
      ...given,
      policy: loadPolicy(policyPath),
      settings: { ...given.settings, AUTO_ONCALL_POLICY: policyPath },
    };
    yield ok(
      'policy',
      policyPath
        ? `${policyPath}, with ${plural(base.policy.scenarios.length, 'scenario')}.`
        : 'The built-in one. `auto-oncall init` writes a file for rules of your own.',
    );
  } catch (error) {
    yield fault('policy', messageOf(error));
  }
  for (const [topic, check] of [
    ['database', checkDatabase],
    ['Jira', checkJira],
    ['services', checkServices],
    ['sources', checkSources],
    ['analyser', checkAnalyzer],
  ] as const) {
    try {
      yield* check(base);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      yield fault(topic, error.message);
    }
  }
}
