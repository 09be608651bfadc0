// The operator's repair commands: `retry`, `forget`, `unlink` and `mode`.

import type { Context } from '../app/context.js';
import { migrateIfAllowed } from '../app/database.js';
import { targetOf } from '../comments/key.js';
import { unlink } from '../comments/unlink.js';
import { type Database, databaseExists } from '../db/database.js';
import { pauseUnmigrated, readMode, WRITE_MODES } from '../db/installation.js';
import { hasTables, pendingMigrations } from '../db/migrate.js';
import { readProblems } from '../inspect/status/problems.js';
import { isProblemName } from '../inspect/status/steps.js';
import { readWatchedTicket } from '../jira/watched.js';
import { forgetTicket } from '../jobs/forget.js';
import { setMode } from '../jobs/mode.js';
import { type RetryOptions, retryFailed, retryTicket } from '../jobs/retry.js';
import { Failure, UsageError } from '../support/errors.js';
import { cut, plural } from '../support/text.js';
import { parseIssueKey } from '../ticket/key.js';
import { type OutputOptions, print } from './output.js';
import {
  noDatabase,
  readDatabaseSettings,
  WITHOUT_POLICY,
  withDatabase,
  withExistingDatabase,
  withPreparedContext,
} from './session.js';

/** Throws if there is no database: the command was run in the wrong place, and must not seem to work. */
function withRepairContext(work: (context: Context) => Promise<void>): Promise<void> {
  const { settings } = readDatabaseSettings();
  if (!databaseExists(settings)) throw noDatabase(settings);
  return withPreparedContext(work, WITHOUT_POLICY);
}

/** Splits comma-separated keys. A URL is left whole, as it may contain commas. */
function parseKeys(typed: string[]): Set<string> {
  return new Set(
    typed.flatMap((list) => (list.includes('/') ? [list] : list.split(',').filter(Boolean))).map(parseIssueKey),
  );
}

async function keysWith(context: Context, name: string): Promise<string[]> {
  const problems = await readProblems(context);
  const problem = problems.find((one) => one.name === name.toLowerCase());
  if (problem || isProblemName(name.toLowerCase())) return problem?.issueKeys ?? [];
  throw new UsageError(`There is no problem "${name}". Copy the command from \`auto-oncall status\`.`);
}

export function retryCommand(
  typed: string[],
  options: OutputOptions & RetryOptions & { failed?: boolean; problem?: string },
): Promise<void> {
  if ([typed.length > 0, options.failed, options.problem].filter(Boolean).length !== 1)
    throw new UsageError('Call `retry KEY…`, `retry --failed` or `retry --problem NAME`.');
  const named = parseKeys(typed);
  return withRepairContext(async (context) => {
    const keys = options.problem ? await keysWith(context, options.problem) : named;
    const failed = options.failed ? await retryFailed(context, options) : { queued: 0, older: [] };
    let { queued } = failed;
    const problems: string[] = [];
    for (const key of keys) {
      try {
        await retryTicket(context, key, options);
        queued++;
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        problems.push(`${key} was not queued. ${error.message}`);
      }
    }
    const lines = [
      `Queued ${plural(queued, 'job')}${queued > 0 ? ', for a running worker or `auto-oncall start --once`' : ''}.`,
      failed.older.length > 0 &&
        `Left out, as they failed under another trigger version: ${cut(failed.older.join(' '), 500)}. For those, run \`auto-oncall retry --problem old_version\`.`,
    ];
    print(options, { queued }, lines.filter(Boolean).join('\n'));
    if (problems.length > 0) throw new Failure(problems.join('\n'));
  });
}

export function forgetCommand(typed: string[], options: OutputOptions): Promise<void> {
  const keys = parseKeys(typed);
  return withRepairContext(async (context) => {
    const result = { forgotten: [] as string[], rewrites: 0 };
    const problems: string[] = [];
    for (const key of keys) {
      try {
        result.rewrites += await forgetTicket(context, key);
        result.forgotten.push(key);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        problems.push(`${key} was not forgotten. ${error.message}`);
      }
    }
    const lines = [
      `Forgot ${result.forgotten.join(', ') || 'nothing'}.`,
      result.rewrites > 0 &&
        `Queued ${plural(result.rewrites, 'note')} to be rewritten, for a running worker or \`auto-oncall start --once\`.`,
    ];
    print(options, result, lines.filter(Boolean).join('\n'));
    if (problems.length > 0) throw new Failure(problems.join('\n'));
  });
}

export function unlinkCommand(typed: string, options: OutputOptions): Promise<void> {
  const key = parseIssueKey(typed);
  return withRepairContext(async (context) => {
    const ticket = await readWatchedTicket(context, key);
    const commentId = await unlink(context, targetOf(ticket, key, context.settings.AUTO_ONCALL_TRIGGER_VERSION));
    print(
      options,
      { issueKey: ticket.key, commentId },
      `Unlinked comment ${commentId}. For a new note, run \`auto-oncall retry ${ticket.key}\`.`,
    );
  });
}

async function showMode(db: Database, options: OutputOptions, woken = 0): Promise<void> {
  const mode = await readMode(db);
  const lines = [mode.mode, mode.reason, woken > 0 && `Woke ${plural(woken, 'waiting job')}.`];
  print(options, { ...mode, woken }, lines.filter(Boolean).join('\n'));
}

export function modeCommand(typed: string | undefined, options: OutputOptions & { force?: boolean }): Promise<void> {
  const wanted = WRITE_MODES.find((mode) => mode === typed?.toLowerCase());
  if (typed !== undefined && !wanted)
    throw new UsageError(`There is no mode "${typed}". Choose ${WRITE_MODES.join(', ')}.`);
  const { settings, log } = readDatabaseSettings();
  if (!wanted) {
    return withExistingDatabase(settings, log, (db) =>
      db ? showMode(db, options) : Promise.reject(noDatabase(settings)),
    );
  }
  // A rollout begins in shadow, so that may create the database. Other modes are for a worker, which would not see a
  // new one.
  if (wanted !== 'shadow' && !databaseExists(settings)) throw noDatabase(settings);
  return withDatabase(settings, log, async (db) => {
    const isInstalled = await hasTables(db);
    if (!isInstalled && wanted !== 'shadow') log.warn('No worker has used this database yet. Is it the right one?');
    // Pausing must work at once, so it does not migrate: the running worker may still be an older version.
    if (isInstalled && wanted === 'paused' && (await pendingMigrations(db)).length > 0) {
      await pauseUnmigrated(db);
      return showMode(db, options);
    }
    for (const line of await migrateIfAllowed(db, settings)) log.info(line);
    await showMode(db, options, await setMode(db, wanted, options));
  });
}
