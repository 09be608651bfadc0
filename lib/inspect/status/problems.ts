// Finds the stuck tickets, grouped by problem. A ticket has one problem at most.
import type { Context } from '../../app/context.js';
import { describeAction, failingActions } from '../../channels/store.js';
import { interval, type SQLQuery, sql } from '../../db/database.js';
import { STILL_FAILED } from '../../jobs/store.js';
import { DAY, MINUTE, SECOND } from '../../support/clock.js';

export type ProblemKind =
  'public_comment' | 'open_claim' | 'failed' | 'waiting' | 'late' | 'stale' | 'error' | 'notify';

export interface Problem {
  kind: ProblemKind;
  /** Such as `jira_refused`, or `waiting_rate_limited`. */
  name: string;
  /** Newest first. */
  issueKeys: string[];
  /** The detail of the newest ticket. */
  detail: string;
}

type ProblemDeps = Pick<Context, 'db' | 'settings'>;

/** How long a stale or unreadable ticket stays listed, as there is no way to acknowledge one. */
const LISTED_FOR = 7 * DAY;
/** A job with fewer tries than this, and updated more recently, will probably recover by itself and is not reported. */
const REPORT_AFTER_TRIES = 3;
const REPORT_AFTER_IDLE = 3 * MINUTE;

export const JIRA_OUTAGES = ['jira_unavailable', 'rate_limited', 'login_rejected'];

/** Stale or unreadable tickets that have had no job and no dry-run write since. */
export const UNHANDLED_TICKETS = sql`
  from auto_oncall_tickets as ticket
  where decision in ('stale', 'error') and decided_at > now() - ${interval(LISTED_FOR)}
    and not exists (select from auto_oncall_ticket_jobs where issue_id = ticket.issue_id)
    and not exists (
      select from auto_oncall_comment_claims as claim where issue_id = ticket.issue_id and claim.written_by_hand_at is not null)`;

/** Of a ticket's rows, the lowest `rank` wins. A problem is listed once any of its tickets has `is_due`. */
function stuckTickets({ settings }: Pick<ProblemDeps, 'settings'>): SQLQuery {
  const isIdle = sql`updated_at < now() - ${interval(REPORT_AFTER_IDLE)}`;
  return sql`
    select 1 as rank, kind, kind as name, issue_id,
      coalesce(claim.issue_key, issue_id) as issue_key, '' as detail, claimed_at as since, true as is_due
    from auto_oncall_comment_claims as claim, coalesce(case when state = 'open' then 'open_claim' end, 'public_comment') as kind
    where state in ('open', 'to_delete', 'to_blank')
      -- Every write has an open claim for a moment.
      and (state <> 'open' or claimed_at < now() - ${interval(settings.AUTO_ONCALL_JIRA_TIMEOUT_SECONDS * SECOND)}
        or not exists (select from auto_oncall_ticket_jobs where issue_id = claim.issue_id and status = 'queued'))
    union all
    select 2, 'failed',
      case
        when trigger_version <> ${settings.AUTO_ONCALL_TRIGGER_VERSION} then 'old_version'
        when exists (
          select from auto_oncall_comment_claims
          where (issue_id, trigger_version, state) = (job.issue_id, job.trigger_version, 'blanked')) then 'blanked'
        else error_code
      end,
      issue_id, issue_key, detail, updated_at, true
    from auto_oncall_ticket_jobs as job where ${STILL_FAILED}
    union all
    select 3, 'waiting', 'waiting_' || error_code, issue_id, issue_key, detail, updated_at,
      waits >= ${REPORT_AFTER_TRIES} or error_code = 'paused' or ${isIdle}
    from auto_oncall_ticket_jobs where status = 'waiting'
    union all
    -- If some jobs are waiting for Jira, the queued ones are late for the same reason.
    select 4, case when ahead.code is null then 'late' else 'waiting' end, coalesce('waiting_' || ahead.code, 'late'),
      issue_id, issue_key, ahead.detail, updated_at, ${isIdle}
    from auto_oncall_ticket_jobs left join (
      select error_code as code, detail from auto_oncall_ticket_jobs
      where status = 'waiting' and error_code = any (${JIRA_OUTAGES}) order by updated_at desc limit 1
    ) as ahead on true
    where status = 'queued'
    union all
    select 5, decision, decision, issue_id, issue_key, reason, decided_at, true ${UNHANDLED_TICKETS}`;
}

/** Returns the most serious problem first. */
export async function readProblems(deps: ProblemDeps): Promise<Problem[]> {
  const stuck = await deps.db.query<Problem>(sql`
    select kind, name, array_agg(issue_key order by since desc, issue_id desc) as "issueKeys",
      coalesce((array_agg(detail order by since desc, issue_id desc))[1], '') as detail
    from (
      select distinct on (coalesce(issue_id, issue_key)) * from (${stuckTickets(deps)}) as stuck
      order by coalesce(issue_id, issue_key), rank
    ) as ticket
    group by kind, name having bool_or(is_due)
    order by min(rank), name = 'public_comment' desc, count(*) desc, name`);
  const undelivered = (await failingActions(deps.db, DAY)).map(
    (action): Problem => ({
      kind: 'notify',
      name: `${action.kind === 'label' ? 'label' : 'channel'}_${action.name}`,
      issueKeys: action.issueKeys,
      detail: describeAction(action),
    }),
  );
  return [...stuck, ...undelivered];
}
