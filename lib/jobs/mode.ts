import type { Database } from '../db/database.js';
import { lockMode, readMode, saveMode, type WriteMode } from '../db/installation.js';
import { Failure } from '../support/errors.js';
import { resendCorrections } from './correct.js';
import { wakePausedJobs } from './store.js';

/** Sets the write mode for every worker at once. Returns the number of paused jobs that it woke. */
export function setMode(db: Database, mode: WriteMode, { force = false } = {}): Promise<number> {
  return db.transaction(async (tx) => {
    await lockMode(tx);
    const { reason, isWriteProven } = await readMode(tx);
    if (mode === 'live' && reason && !isWriteProven && !force) {
      throw new Failure(
        `Writing paused by itself, and the next note may be public too. ${reason} Fix the cause, then run ` +
          '`auto-oncall doctor --write KEY` on a ticket of your own. To go live without that, add --force.',
      );
    }
    await saveMode(tx, mode);
    if (mode === 'live') await resendCorrections(tx);
    return mode === 'paused' ? 0 : wakePausedJobs(tx);
  });
}
