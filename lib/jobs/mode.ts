import type { Database } from '../db/database.js';
import { saveMode, type WriteMode } from '../db/installation.js';
import { wakePausedJobs } from './store.js';

/** Holds for every worker at once. Gives the number of jobs that it woke. */
export function setMode(db: Database, mode: WriteMode): Promise<number> {
  return db.transaction(async (tx) => {
    await saveMode(tx, mode);
    return mode === 'paused' ? 0 : wakePausedJobs(tx);
  });
}
