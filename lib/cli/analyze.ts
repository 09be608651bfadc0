import { parse } from 'yaml';
import { readInlineTicket, readPastedTicket } from '../analysis/inline-ticket.js';
import { readEnvironment } from '../environment.js';
import { messageOf, UsageError } from '../errors.js';
import { readText } from '../files.js';
import type { TicketContent } from '../jira/ticket.js';
import { parseIssueKey } from '../jobs/by-key.js';
import { type Answer, dryRun, dryRunWrite, preview } from '../jobs/on-demand.js';
import { loadPolicy } from '../policy/load.js';
import { parsePolicySetting } from '../settings.js';
import { analyzerOf, assertSameSite } from '../worker/setup.js';
import { type OutputOptions, print } from './output.js';
import { withExistingDatabase, withParts, withPreparedContext } from './session.js';

interface Options extends OutputOptions {
  ticket?: string;
  write?: boolean;
}

/** JSON or YAML shaped like the API's `ticket`, or else plain text. */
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

function analyze(key: string | undefined, { ticket, write }: Options): Promise<Answer> | Answer {
  if (ticket && !key && !write)
    return preview(loadPolicy(parsePolicySetting(readEnvironment())), readTicketFile(ticket));
  if (!key || ticket) throw new UsageError('Call `analyze --ticket FILE` for a preview, or `analyze KEY [--write]`.');
  const issueKey = parseIssueKey(key);
  if (write) return withPreparedContext((context) => dryRunWrite(context, issueKey));
  return withParts((parts) =>
    withExistingDatabase(parts.settings, parts.log, async (db) => {
      if (db) await assertSameSite({ ...parts, db });
      return dryRun({ ...parts, db, analyzer: analyzerOf(parts, db) }, issueKey);
    }),
  );
}

export async function analyzeCommand(key: string | undefined, options: Options): Promise<void> {
  const answer = await analyze(key, options);
  const { text, comment } = answer;
  print(options, answer, comment ? `${text}\n\nComment ${comment.action}: ${comment.commentUrl}` : text);
}
