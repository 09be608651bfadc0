// Reads what the database has recorded about one ticket.
import type { Written } from '../../comments/write.js';
import { type Queryable, type SQLQuery, sql } from '../../db/database.js';
import type { AnalyzerResult, Reference, Usage } from '../../note/advice.js';
import type { Document } from '../../note/document.js';
import type { Decision } from '../../poll/ledger.js';
import { DECISION_NAMES, describeCode, describeDecision } from '../wording.js';

export interface Run extends Usage {
  id: number | string;
  status: string;
  createdAt: string;
  comment: Written | null;
  code?: string;
  detail?: string;
  analyzerProblem?: string;
}

/** A row of auto_oncall_ticket_status. */
export interface Trail {
  issueId: string | null;
  /** The key under which the ticket was first recorded. */
  firstKey: string | null;
  decision: Decision | null;
  reason: string | null;
  scenario: string | null;
  createdAt: Date | null;
  decidedAt: Date | null;
  job: {
    status: string;
    errorCode: string | null;
    detail: string | null;
    triggerVersion: string;
    updatedAt: string;
  } | null;
  claim: string | null;
  comment: { id: string; url: string | null } | null;
  runs: Run[];
  note: string | null;
  document: Document | null;
  /** The time of the latest dry-run write. */
  writtenByHandAt?: Date;
}

export const NO_TRAIL: Trail = {
  ...{ issueId: null, firstKey: null, decision: null, reason: null, scenario: null, createdAt: null, decidedAt: null },
  ...{ job: null, claim: null, comment: null, runs: [], note: null, document: null },
};

/** A condition on auto_oncall_ticket_status. A moved ticket may have its job or claim under a later key. */
export function hasKeyAmong(keys: string[]): SQLQuery {
  return sql`(issue_key = any (${keys}) or issue_id = any (array(
    select issue_id from auto_oncall_ticket_jobs where issue_key = any (${keys})
    union
    select issue_id from auto_oncall_comment_claims as claim
    where state <> 'mapped' and claim.issue_key = any (${keys}))))`;
}

export async function readTrail(db: Queryable, which: SQLQuery): Promise<Trail | undefined> {
  const [trail] = await db.query<Trail>(sql`
    select issue_id as "issueId", issue_key as "firstKey", decision, reason, scenario, created_at as "createdAt",
      decided_at as "decidedAt",
      case when job_status is not null then jsonb_build_object(
        'status', job_status, 'errorCode', error_code, 'detail', detail, 'triggerVersion', trigger_version, 'updatedAt', job_updated_at)
      end as job,
      claim_state as claim,
      case when comment_id is not null then jsonb_build_object('id', comment_id, 'url', comment_url) end as comment,
      runs, note, note_json as document
    from auto_oncall_ticket_status where ${which}`);
  return trail;
}

/** Reads the latest dry-run write. The ticket may have no job, or only one of an earlier trigger version. */
export async function readWriteByHand(
  db: Queryable,
  issueId: string,
): Promise<Pick<Trail, 'writtenByHandAt' | 'comment'> | undefined> {
  const [write] = await db.query<Pick<Trail, 'writtenByHandAt' | 'comment'>>(sql`
    select claim.written_by_hand_at as "writtenByHandAt", jsonb_build_object('id', comment_id, 'url', comment_url) as comment
    from auto_oncall_comment_claims as claim join auto_oncall_jira_internal_comments using (idempotency_key)
    where issue_id = ${issueId} and claim.written_by_hand_at is not null
      and not exists (select from auto_oncall_comment_claims where issue_id = claim.issue_id and claimed_at > claim.claimed_at)`);
  return write;
}

/** The other tickets that a ticket's notes name. */
export async function readQuotedKeys(db: Queryable, issueId: string): Promise<string[]> {
  const rows = await db.query<{ key: string }>(sql`
    select unnest(quoted_keys) as key from auto_oncall_ticket_jobs where issue_id = ${issueId}
    union select unnest(quoted_keys) from auto_oncall_comment_claims where issue_id = ${issueId}`);
  return rows.map(({ key }) => key);
}

/** Reads the ticket's masked summary from the history, and whether the ticket was forgotten. */
export async function readStoredText(
  db: Queryable,
  issueId: string,
): Promise<{ summary?: string; isForgotten: boolean }> {
  const [past] = await db.query<{ summary: string }>(sql`
    select summary from auto_oncall_history where issue_id = substring(${issueId} from '^[0-9]{1,18}$')::bigint`);
  const forgotten = await db.query(sql`select from auto_oncall_forgotten where issue_id = ${issueId}`);
  return { summary: past?.summary, isForgotten: forgotten.length > 0 };
}

/** What the analyser searched by, was offered and picked. A ticket is given by its key, and an article by its title. */
export interface Search {
  words: string[];
  pool: string[];
  /** Absent if it did not judge the pool. */
  picks?: string[];
}

export async function readSearch(db: Queryable, issueId: string): Promise<Search | undefined> {
  const [job] = await db.query<{ advice: AnalyzerResult | null }>(sql`
    select advice_json as advice from auto_oncall_ticket_jobs where issue_id = ${issueId} order by id + 0 desc limit 1`);
  const { searchWords = [], pool, picks } = job?.advice ?? {};
  const nameOf = (one: Reference): string => (one.kind === 'article' ? `"${one.title}"` : one.key);
  return pool && { words: searchWords, pool: pool.map(nameOf), picks: picks?.map(nameOf) };
}

/** One thing that happened to a ticket. */
export interface TrailEvent {
  /** Absent if Jira shows that the event happened, but not when. */
  at?: Date;
  title: string;
  /** The code for why a job waits, was skipped or failed, as listed in the reference docs. */
  code?: string;
  detail?: string;
}

function runEvent({ status, createdAt, code, detail, comment, model, tokens, analyzerProblem }: Run): TrailEvent {
  const titles: Record<string, string> = {
    succeeded: comment?.action === 'updated' ? 'Note updated' : 'Note written',
    skipped: code === 'shadow' ? 'Note stored' : 'Nothing written',
  };
  const details = [
    describeCode(code, detail),
    model && `Model: ${model}${tokens ? `, ${tokens.input} tokens in and ${tokens.output} out` : ''}.`,
    analyzerProblem && `The analyser added nothing: ${analyzerProblem}.`,
  ];
  return {
    at: new Date(createdAt),
    title: titles[status] ?? 'Failed',
    code,
    detail: details.filter(Boolean).join(' '),
  };
}

/** Oldest first. */
export function eventsOf({ createdAt, decidedAt, decision, reason, runs, job, writtenByHandAt }: Trail): TrailEvent[] {
  const events: TrailEvent[] = runs.map(runEvent);
  if (createdAt) events.unshift({ at: createdAt, title: 'Created in Jira' });
  if (decidedAt && decision) {
    const title = DECISION_NAMES[decision];
    events.push({ at: decidedAt, title, detail: describeDecision(decision, reason ?? '') });
  }
  if (writtenByHandAt)
    events.push({ at: writtenByHandAt, title: 'Note written by hand', detail: 'With analyze --write, or the API.' });
  if (job?.status === 'queued' || job?.status === 'waiting') {
    const code = job.errorCode ?? undefined;
    const title = job.status === 'queued' ? 'In line' : 'Waiting';
    events.push({ at: new Date(job.updatedAt), title, code, detail: describeCode(job.errorCode, job.detail) });
  }
  return events.sort((a, b) => Number(a.at) - Number(b.at));
}
