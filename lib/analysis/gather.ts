import type { MaybeWithDatabase } from '../app/context.js';
import { findSimilar, type SearchOptions } from '../history/similar.js';
import type { Ticket } from '../jira/issue.js';
import { composeNote, readerOf } from '../note/compose.js';
import type { Document } from '../note/document.js';
import { examine } from '../note/examine.js';
import type { Consultation, Findings } from '../note/findings.js';

/** The built-in findings on a ticket from Jira, then whatever `advise` adds, and the note made of both. */
export async function analyzeTicket(
  context: MaybeWithDatabase,
  ticket: Ticket,
  advise: (findings: Findings) => Promise<Consultation | undefined>,
  options?: SearchOptions,
): Promise<{ findings: Findings; advice?: Consultation; note: Document }> {
  const { policy, jira, db } = context;
  const findings = { ...examine(policy, ticket), ...(db && (await findSimilar({ ...context, db }, ticket, options))) };
  // What seems to be missing may be in a field that failed to load.
  if (ticket.partial) findings.missing = [];
  const advice = await advise(findings);
  return { findings, advice, note: composeNote(findings, advice, await readerOf(jira)) };
}
