import { parse } from 'yaml';
import { type AnalysisResult, dryRun, dryRunWrite, preview } from '../analysis/on-demand.js';
import { assertSameSite } from '../app/database.js';
import { loadPolicy } from '../app/policy.js';
import { analyzerOf, contextOf } from '../app/setup.js';
import { readEnvironment } from '../config/environment.js';
import { parseOfflineSettings } from '../config/settings.js';
import { assertMigrated } from '../db/migrate.js';
import { messageOf, UsageError } from '../support/errors.js';
import { readText } from '../support/files.js';
import { readInlineTicket, readPastedTicket } from '../ticket/inline.js';
import { parseIssueKey } from '../ticket/key.js';
import type { TicketContent } from '../ticket/ticket.js';
import { type OutputOptions, print } from './output.js';
import { withBaseContext, withExistingDatabase, withPreparedContext } from './session.js';

interface Options extends OutputOptions {
  ticket?: string;
  write?: boolean;
}

/** Reads a ticket from JSON or YAML shaped like the API's `ticket`, or else from plain text. */
function readTicketFile(path: string): TicketContent {
  const text = readText(path, 'the ticket');
  if (!/\.(json|ya?ml)$/i.test(path) && !/^\s*\{\s*"/.test(text)) return readPastedTicket(text);
  try {
    // YAML reads JSON too, and says on which line a mistake is.
    const value = parse(text, { logLevel: 'error' });
    return readInlineTicket(value?.ticket ?? value);
  } catch (error) {
    throw new UsageError(`Fix the ticket in ${path}: ${messageOf(error).replace(/:\n.*/s, '.')}`);
  }
}

function analyze(key: string | undefined, { ticket, write }: Options): Promise<AnalysisResult> | AnalysisResult {
  if (ticket && !key && !write)
    return preview(loadPolicy(parseOfflineSettings(readEnvironment()).AUTO_ONCALL_POLICY), readTicketFile(ticket));
  if (!key || ticket) throw new UsageError('Call `analyze --ticket FILE` for a preview, or `analyze KEY [--write]`.');
  const issueKey = parseIssueKey(key);
  if (write) return withPreparedContext((context) => dryRunWrite(context, issueKey));
  return withBaseContext((base) =>
    withExistingDatabase(base.settings, base.log, async (db) => {
      if (!db) return dryRun({ ...base, analyzer: analyzerOf(base) }, issueKey);
      await assertMigrated(db);
      await assertSameSite({ ...base, db });
      return dryRun(contextOf(base, db), issueKey);
    }),
  );
}

export async function analyzeCommand(key: string | undefined, options: Options): Promise<void> {
  const answer = await analyze(key, options);
  const { text, comment } = answer;
  print(options, answer, comment ? `${text}\n\nComment ${comment.action}: ${comment.commentUrl}` : text);
}
