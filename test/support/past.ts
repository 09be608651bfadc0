// Building a desk's past, and asking it about a new ticket.
import { dryRun } from '../../lib/analysis/on-demand.js';
import { syncArticles } from '../../lib/history/articles/sync.js';
import { storedProjects, syncProject } from '../../lib/history/sync.js';
import { DAY, HOUR } from '../../lib/support/clock.js';

export const AGENT = { id: 'ada', name: 'Ada' };
export const customer = (name) => ({ id: name, name, isCustomer: true });

/** A ticket of `days` ago, which the agent resolved an hour later with these comments. */
export function addResolved(w, days, details, ...comments) {
  const created = w.now - days * DAY;
  const reporter = customer(`Customer ${w.site.issues.length}`);
  const issue = w.ticket({
    created,
    resolved: created + HOUR,
    resolution: 'Fixed',
    assignee: AGENT,
    reporter,
    ...details,
  });
  for (const body of comments) w.site.addComment(issue, { author: AGENT, body });
  return issue;
}

export async function loadPast({ context }) {
  await syncArticles(context);
  for (const project of storedProjects(context.settings.AUTO_ONCALL_PROJECTS, context.policy))
    for await (const _ of syncProject(context, project));
}

/** Loads the past, and returns the dry run of a new ticket. */
export async function ask(w, details) {
  await loadPast(w);
  const issue = w.ticket(details);
  const { analysis, text } = await dryRun(w.context, issue.key);
  w.site.remove(issue);
  return { ...analysis, text };
}

export const keysOf = (tickets) => tickets.map(({ key }) => key);
