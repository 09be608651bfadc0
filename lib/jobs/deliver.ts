import { NotWritten } from '../comments/errors.js';
import { targetOf } from '../comments/key.js';
import { readWriteState } from '../comments/store.js';
import { writeComment } from '../comments/write.js';
import { JiraRefused } from '../jira/errors.js';
import type { Document } from '../note/document.js';
import { SECOND } from '../support/clock.js';
import type { Metrics } from '../support/metrics.js';
import type { Ticket } from '../ticket/ticket.js';
import { type GateDeps, skipGone } from './gate.js';
import { type Ending, skipped } from './outcome.js';
import { isRefresh, type Job, laterCause } from './store.js';

/** Writes a job's note as the ticket's comment, unless the mode is shadow. A restricted ticket's note is not stored. */
export async function deliver(
  deps: GateDeps & { metrics: Metrics },
  job: Job,
  ticket: Ticket,
  note: Document,
): Promise<Ending> {
  const kept = ticket.restricted ? undefined : note;
  const target = targetOf(ticket, job.issueKey, job.triggerVersion);
  // A note that was only stored stays so when a lead corrects it.
  const staysUnsent = job.cause === 'correction' && !(await readWriteState(deps.db, target)).mapping;
  if (job.mode === 'shadow' || staysUnsent)
    return { ...skipped('shadow', 'The write mode was shadow, so the note was not sent.'), note: kept };
  // Check for a newer generation only after a slow analysis. If a quick one is superseded, `finish` repairs that.
  if (performance.now() - ticket.readAt > SECOND && (await laterCause(deps.db, job))) {
    return skipped('unchanged', 'A later run of the job writes the note.');
  }
  try {
    const comment = await writeComment(deps, ticket, target, note, {
      onlyIfChanged: isRefresh(job),
    });
    if (comment.action === 'created') deps.metrics.timeToNote.observe((deps.clock() - ticket.created) / SECOND);
    return { status: 'succeeded', comment, note: kept };
  } catch (error) {
    // The ticket may have been deleted since it was read.
    const mayBeGone = error instanceof JiraRefused || (error instanceof NotWritten && error.code === 'stale_comment');
    if (mayBeGone && !(await deps.jira.ticket(ticket.id))) return skipGone(deps, job);
    // To correct a note that somebody has deleted is no failure.
    if (job.cause === 'correction' && error instanceof NotWritten && error.code === 'stale_comment')
      return { ...skipped('stale_comment', error.message), note: kept };
    throw error;
  }
}
