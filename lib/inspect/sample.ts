import type { Jira } from '../jira/client.js';
import { quote } from '../jira/jql.js';
import { isReadable, type Ticket } from '../ticket/ticket.js';

const PER_PROJECT = 500;

/** Each project's newest tickets. Jira's platform API lists no request types, so they are learnt from these. */
export async function sampleTickets(jira: Jira, projects: string[]): Promise<Ticket[]> {
  const all: Ticket[] = [];
  for (const project of projects) {
    const enough = all.length + PER_PROJECT;
    for await (const page of jira.search(`project = ${quote(project)} ORDER BY created DESC`)) {
      if (all.push(...page.filter(isReadable)) >= enough) break;
    }
  }
  return all;
}
