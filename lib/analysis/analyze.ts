import type { MaybeWithDatabase } from '../context.js';
import { findSimilar, type SearchOptions } from '../history/similar.js';
import type { Document } from '../jira/document.js';
import type { Ticket } from '../jira/ticket.js';
import type { Consultation, Findings } from '../note-data.js';
import { examine } from './findings.js';
import { composeNote, readerOf } from './note.js';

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
