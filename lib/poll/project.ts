import type { Context } from '../app/context.js';
import { isDatabaseOutage } from '../db/errors.js';
import { rememberTickets } from '../history/store.js';
import { isReadable, type Ticket, type UnreadableTicket } from '../jira/issue.js';
import { cleanFilter, dateLiteral, projectQuery } from '../jira/jql.js';
import { ticketsWithJobs } from '../jobs/store.js';
import { DAY, MINUTE } from '../support/clock.js';
import { applyGates, staleness, type Verdict } from './decide.js';
import {
  commitBatch,
  type Decision,
  decisionsOf,
  type Entry,
  type ProjectState,
  unreadableTickets,
} from './projects.js';
import { type JiraTime, pollLater } from './schedule.js';

export type Counts = Record<Decision | 'too_young', number>;

/** Each costs a request, so a wide poll takes on no more than this. */
const MOST_REREADS = 100;

/** One poll of one project. `project` stays as it stood when the poll began. */
export class ProjectPoll {
  private readonly batch = new Map<string, Entry>();
  /** How many in the batch are at or past the cursor. Those behind it take no place, so they starve nothing. */
  private current = 0;
  private readonly minAgeMs: number;

  constructor(
    private readonly context: Context,
    private readonly project: ProjectState,
    private readonly time: JiraTime,
    private readonly counts: Counts,
  ) {
    this.minAgeMs = context.settings.AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES * MINUTE;
  }

  /** Decides every ticket from the overlap on, until one is too young or there are no more. */
  async catchUp(wide: boolean): Promise<void> {
    const { settings, jira } = this.context;
    const overlap = Math.max(settings.AUTO_ONCALL_POLL_OVERLAP_MINUTES * MINUTE, wide ? DAY : 0);
    const from = Math.max(this.project.cursor.getTime() - overlap, this.project.floor.getTime());
    const literal = dateLiteral(from, settings.AUTO_ONCALL_JIRA_JQL_TIMEZONE, this.time.timeZone);
    const jql = projectQuery(this.project.key, cleanFilter(settings.AUTO_ONCALL_JQL), `created >= ${literal}`);
    for await (const page of jira.search(jql, { tolerant: this.project.isFailing })) {
      if ((await this.takePage(page)) === 'too_young') break;
    }
    await this.commit();
  }

  /** Puts the tickets that could not be read through the gates again, however old they are by now. */
  async retryUnreadable(): Promise<void> {
    const { db, jira, policy, settings } = this.context;
    for (const id of await unreadableTickets(db, this.project.key, MOST_REREADS)) {
      const ticket = await jira.ticket(id).catch(() => undefined);
      if (!ticket || !isReadable(ticket) || this.youthOf(ticket) > 0) continue;
      const withJob = await ticketsWithJobs(db, [ticket], settings.AUTO_ONCALL_TRIGGER_VERSION);
      const verdict: Verdict =
        ticket.created > this.project.floor.getTime()
          ? applyGates(policy, ticket, withJob.size > 0)
          : { decision: 'stale', reason: 'once readable, it proved older than the floor' };
      // Without `created`: the cursor may only pass what search has shown.
      this.batch.set(id, { id, key: ticket.key, ...verdict });
      await this.commit();
    }
  }

  /** How long until the ticket is of age. */
  private youthOf({ created }: { created?: number }): number {
    return created === undefined ? 0 : created + this.minAgeMs - (this.context.clock() - this.time.clockSkewMs);
  }

  private async takePage(page: (Ticket | UnreadableTicket)[]): Promise<'too_young' | undefined> {
    const { db, settings } = this.context;
    const tickets = page.filter(({ created = Infinity }) => created > this.project.floor.getTime());
    if (tickets.length === 0) return undefined;
    const decided = await decisionsOf(
      db,
      tickets.map(({ id }) => id),
    );
    const withJobs = await ticketsWithJobs(db, tickets, settings.AUTO_ONCALL_TRIGGER_VERSION);

    // Before any of them is queued, so that each analysis finds the tickets that came just before its own.
    await this.remember(tickets.filter(isReadable).filter(({ id }) => !decided.has(id)));

    for (const ticket of tickets) {
      const { id, key, created } = ticket;
      if (decided.has(id) && withJobs.has(id)) this.counts.duplicate++;
      if (decided.has(id) || this.batch.has(id)) continue;
      const youth = this.youthOf(ticket);
      if (youth > 0) {
        this.counts.too_young++;
        await pollLater(db, 'age', { project: this.project.key, delayMs: youth });
        return 'too_young';
      }
      this.batch.set(id, { id, key, created, ...(await this.decide(ticket, withJobs.has(id))) });
      if ((created ?? 0) >= this.project.cursor.getTime()) this.current++;
      if (this.current >= settings.AUTO_ONCALL_POLL_BATCH_SIZE) await this.commit();
    }
    return undefined;
  }

  /** A ticket that the history cannot take still gets its decision. */
  private async remember(tickets: Ticket[]): Promise<void> {
    await rememberTickets(this.context, this.project.key, tickets).catch((error: unknown) => {
      if (isDatabaseOutage(error)) throw error;
      this.context.log.error({ err: error }, 'Some new tickets could not be added to the history.');
    });
  }

  private async decide(ticket: Ticket | UnreadableTicket, hasJob: boolean): Promise<Verdict> {
    const { policy, jira } = this.context;
    if (!isReadable(ticket)) return { decision: 'error', reason: `it cannot be read (${ticket.problem})` };
    const verdict = staleness(ticket, this.project, this.minAgeMs) ?? applyGates(policy, ticket, hasJob);
    if (!ticket.partial || (verdict.decision !== 'qa' && verdict.decision !== 'not_covered')) return verdict;

    // It is about to be passed over for good, perhaps for want of a field that search dropped. So read it whole.
    const whole = await jira.ticket(ticket.id, { whole: true }).catch(() => undefined);
    if (whole && isReadable(whole)) return applyGates(policy, whole, hasJob);
    // The wide poll tries again, and then makes do with the fields that load.
    return { decision: 'error', reason: 'search gave only some of its fields, and it could not be read whole' };
  }

  private async commit(): Promise<void> {
    if (this.batch.size === 0) return;
    const { log, metrics } = this.context;
    for (const { key, decision, reason } of await commitBatch(this.context, this.project.key, [
      ...this.batch.values(),
    ])) {
      this.counts[decision]++;
      metrics.decisions.inc({ decision });
      log[decision === 'error' || decision === 'stale' ? 'warn' : 'info'](
        { issueKey: key, decision },
        `Decided ${decision}: ${reason}.`,
      );
    }
    this.batch.clear();
    this.current = 0;
  }
}
