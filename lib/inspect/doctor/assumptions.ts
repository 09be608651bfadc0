// Tests our assumptions about Jira on one ticket. The result is for a bug report, so it holds only our own words and
// HTTP statuses: no address, name, key, id or text from the site.
import { setTimeout as sleep } from 'node:timers/promises';
import type { BaseContext } from '../../app/context.js';
import { type Assume, tryWriting } from '../../comments/trial.js';
import { JiraRefused, JiraUnavailable } from '../../jira/errors.js';
import { dateLiteral, projectQuery } from '../../jira/jql.js';
import { NoSuchTicket, readWatchedTicket } from '../../jira/watched.js';
import { HOUR, MINUTE, SECOND } from '../../support/clock.js';
import { Failure } from '../../support/errors.js';
import { isReadable, type Ticket } from '../../ticket/ticket.js';

export interface Assumption {
  assumption: string;
  held: boolean;
  /** Why a request failed, if one did. */
  error?: string;
}

export interface TrialReport {
  deployment?: string;
  assumptions: Assumption[];
  /** The test comment may still be on the ticket. */
  mayBeLeft: boolean;
}

type Deps = Pick<BaseContext, 'jira' | 'settings' | 'clock'>;

/** How long to wait for search to show the ticket, which has most likely just been created. */
const SEARCH_LAG = 2 * MINUTE;

function describeSafely(error: Failure): string {
  if (error instanceof JiraRefused) return `Jira answered ${error.status}`;
  if (!(error instanceof JiraUnavailable)) return 'its answer cannot be read';
  if (error.hints.status) return `Jira answered ${error.hints.status}`;
  return {
    login_rejected: 'the login was rejected',
    rate_limited: 'Jira answered 429',
    jira_unavailable: 'no usable answer',
  }[error.code];
}

async function trySearching({ jira, clock }: Deps, ticket: Ticket, assume: Assume): Promise<void> {
  const { timeZone } = (await jira.site()).account;
  const find = async (...clauses: string[]): Promise<Ticket | undefined> => {
    for await (const page of jira.search(projectQuery(ticket.projectKey, '', `id in (${ticket.id})`, ...clauses))) {
      if (page.length > 0) return page.find(isReadable);
    }
    return undefined;
  };
  const from = (time: number): string => `created >= ${dateLiteral(time, timeZone ?? 'UTC', timeZone)}`;

  let found: Ticket | undefined;
  const isFound = await assume('Search shows the ticket.', async () => {
    const giveUpAt = performance.now() + Math.min(ticket.created + SEARCH_LAG - clock(), SEARCH_LAG);
    for (found = await find(); !found && performance.now() < giveUpAt; found = await find()) await sleep(2 * SECOND);
    return found;
  });
  if (!isFound) return;
  await assume('Search gives every field that a policy may read.', () => !found?.partial);
  await assume('Search gives its comments and their number.', () => found?.comments);
  await assume(
    "A date in a search is read in the account's time zone.",
    // Two hours later, because the date literal may move back an hour when daylight saving ends.
    async () => (await find(from(ticket.created))) && !(await find(from(ticket.created + 2 * HOUR + MINUTE))),
  );
}

export async function tryAssumptions(deps: Deps, key: string): Promise<TrialReport> {
  const { jira } = deps;
  const report: TrialReport = { assumptions: [], mayBeLeft: false };
  const assume: Assume = async (assumption, test) => {
    const result: Assumption = { assumption, held: false };
    try {
      result.held = Boolean(await test());
    } catch (error) {
      // A mistyped key says nothing about Jira.
      if (!(error instanceof Failure) || error instanceof NoSuchTicket) throw error;
      result.error = describeSafely(error);
    }
    report.assumptions.push(result);
    return result.held;
  };

  if (!(await assume('Jira accepts the login, and reports its deployment type and fields.', () => jira.site())))
    return report;
  report.deployment = (await jira.deployment()).name;
  const { account, fields } = await jira.site();
  await assume('The account has a known time zone.', () => account.timeZone);
  await assume('The request type is a field of the kind that we look for.', () => fields.requestType);

  let read: Ticket | undefined;
  await assume('The ticket can be read whole.', async () => {
    read = await readWatchedTicket(deps, key);
    return !read.partial;
  });
  const ticket = read;
  if (!ticket) return report;
  await trySearching(deps, ticket, assume);

  // If any of these fails, the test comment would be public or could not be deleted, so it is not written.
  const mayWrite = [
    await assume(
      'Its project is a service project.',
      async () => (ticket.projectType ?? (await jira.project(ticket.projectKey))?.projectTypeKey) === 'service_desk',
    ),
    await assume('The account is an agent there.', () => jira.isAgentIn(ticket.projectKey)),
    await assume('The account may delete its comments.', async () =>
      (await jira.permissions(ticket.projectKey)).includes('DELETE_OWN_COMMENTS'),
    ),
  ].every(Boolean);
  if (mayWrite) report.mayBeLeft = !(await tryWriting(deps, ticket, assume));
  return report;
}
