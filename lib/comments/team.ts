// Sets a ticket's team. Jira has no conditional edit, so the ticket is read last, right before the write.
import { JiraUnavailable } from '../jira/errors.js';
import { editFor, idsOfField } from '../jira/team-field.js';
import { Failure } from '../support/errors.js';
import { isReadable, valuesOf } from '../ticket/ticket.js';
import type { CommentDeps } from './deps.js';
import { assertNoPauseIsPending } from './withdraw.js';

type Deps = Pick<CommentDeps, 'jira'>;

export interface TeamChoice {
  /** The field's folded name. */
  field: string;
  team: string;
  /** The ids of earlier tickets that have the team. */
  examples: string[];
}

async function editLike(
  { jira }: Deps,
  { team, examples }: TeamChoice,
  ids: string[],
): Promise<Record<string, unknown>> {
  for (const example of ids.length > 0 ? examples : []) {
    const edit = editFor(team, await jira.rawFields(example, ids), ids);
    if (edit) return edit;
  }
  throw new Failure('No earlier ticket shows how this team is set. It may have been renamed.');
}

/** Returns why the team was left alone, or undefined if the ticket has it now. */
export async function setTeam(
  { jira }: Deps,
  issueId: string,
  choice: TeamChoice,
  isRetry: boolean,
): Promise<string | undefined> {
  const { field, team } = choice;
  const ids = idsOfField((await jira.site()).fields, field);
  const edit = await editLike({ jira }, choice, ids);
  const changes = await jira.changes(issueId);
  const ticket = await jira.ticket(issueId, { whole: true });
  if (!ticket || !isReadable(ticket)) return 'the ticket cannot be read';
  if (ticket.partial) throw new JiraUnavailable('jira_unavailable', "Jira left out some of the ticket's fields.");

  const teams = valuesOf(ticket, field);
  // The answer to an earlier try may have been lost.
  if (teams.length > 0) return isRetry && teams.includes(team) ? undefined : 'it has a team by now';
  if (ticket.done) return 'it is done';
  const names = [field, ...(ids.includes('components') ? ['component'] : [])];
  if (changes.some((change) => names.includes(change.field) || ids.includes(change.fieldId ?? '')))
    return 'somebody has taken its team off';
  assertNoPauseIsPending();
  await jira.setFields(issueId, edit);
  return undefined;
}
