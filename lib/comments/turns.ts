// A Jira that ignores "internal" shows it only in its answer to a write. So after a start, a resume or a quiet spell,
// writes go one at a time, over all workers, until one has come back internal.
import { setTimeout as sleep } from 'node:timers/promises';
import { interval, type Queryable, sql } from '../db/database.js';
import { readMode } from '../db/installation.js';
import { JiraUnavailable } from '../jira/errors.js';
import { type Clock, SECOND } from '../support/clock.js';
import { NotWritten, notLive } from './errors.js';

const TRUSTED_FOR = 10 * SECOND;
/** The holder keeps renewing its turn, so a killed worker blocks the others for no longer than this. */
const LEASE = 5 * SECOND;
/** After a write with no clear answer, its job has this long to find out whether the comment is public. */
const KEPT_IF_UNCLEAR = 3 * SECOND;
const POLL_INTERVAL = SECOND / 20;
const LONGEST_WAIT = 10 * SECOND;

/** A ticket that holds the turn may take it again, since its claim already keeps its writers apart. */
async function takeTurn(db: Queryable, issueId: string): Promise<boolean> {
  const taken = await db.query(sql`
    insert into auto_oncall_write_turn as old (issue_id, held_until) values (${issueId}, now() + ${interval(LEASE)})
    on conflict (is_only_row) do update set (issue_id, held_until) = (excluded.issue_id, excluded.held_until)
      where old.issue_id = excluded.issue_id or old.held_until not between now() and now() + ${interval(2 * LEASE)}
    returning 1`);
  return taken.length > 0;
}

/** Sets when the turn expires. Errors are ignored: if the database is down, the lease runs out by itself. */
async function holdTurn(db: Queryable, issueId: string, forMs: number): Promise<void> {
  await db
    .query(sql`update auto_oncall_write_turn set held_until = now() + ${interval(forMs)} where issue_id = ${issueId}`)
    .catch(() => {});
}

/** When the mode last became live. Throws if it is not live. */
async function liveSince(db: Queryable): Promise<number> {
  const { mode, since } = await readMode(db);
  if (mode !== 'live') throw notLive(mode);
  return since.getTime();
}

interface Turn {
  issueId: string;
  /** A write is proof only for its own kind: a new note or an edit, in one project. */
  kind: string;
}

/** A write to Jira. It returns undefined if it wrote nothing, and throws if its comment came back public. */
type Write<T> = () => Promise<T | undefined>;

export class WriteTurns {
  /** For each kind of write, this process's last one that came back internal. */
  private readonly proofs = new Map<string, { at: number; liveSince: number }>();

  constructor(private readonly clock: Clock) {}

  async run<T>(db: Queryable, turn: Turn, write: Write<T>): Promise<T | undefined> {
    for (const giveUpAt = performance.now() + LONGEST_WAIT; performance.now() < giveUpAt; await sleep(POLL_INTERVAL)) {
      const since = await liveSince(db);
      const proof = this.proofs.get(turn.kind);
      if (proof?.liveSince === since && this.clock() - proof.at < TRUSTED_FOR)
        return this.writeAndRecordProof(turn, since, write);
      if (await takeTurn(db, turn.issueId)) return this.runAlone(db, turn, write);
    }
    throw new NotWritten('write_in_progress', 'Waiting for another write to confirm that Jira keeps notes internal.', {
      settlesInMs: SECOND,
    });
  }

  private async runAlone<T>(db: Queryable, turn: Turn, write: Write<T>): Promise<T | undefined> {
    const renewing = setInterval(() => holdTurn(db, turn.issueId, LEASE), LEASE / 3);
    let keptForMs = 0;
    try {
      // The last holder may have paused writing just before it gave up the turn.
      return await this.writeAndRecordProof(turn, await liveSince(db), write);
    } catch (error) {
      if (error instanceof JiraUnavailable && error.hints.unclear) keptForMs = KEPT_IF_UNCLEAR;
      throw error;
    } finally {
      clearInterval(renewing);
      await holdTurn(db, turn.issueId, keptForMs);
    }
  }

  private async writeAndRecordProof<T>({ kind }: Turn, since: number, write: Write<T>): Promise<T | undefined> {
    const written = await write();
    if (written) this.proofs.set(kind, { at: this.clock(), liveSince: since });
    return written;
  }
}
