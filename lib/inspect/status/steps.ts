// The wording of each problem, and the step that clears it.
import type { Mode } from '../../db/installation.js';
import { plural } from '../../support/text.js';
import { ISSUE_KEY } from '../../ticket/key.js';
import { describeCode } from '../wording.js';
import type { Problem } from './problems.js';

export interface Step {
  /** What a person has to do first, or why they need do nothing. */
  advice?: string;
  /** The command that then clears the problem. Absent if it clears by itself. */
  next?: string;
}

interface Remedy {
  /** The text that follows "1 ticket" or "40 tickets". */
  says: string;
  advice?: string;
  /** The command, without the ticket keys. */
  command?: string;
}

const RETRY = 'auto-oncall retry';
const REPOST = 'auto-oncall retry --unlink';
const MAX_KEYS_IN_COMMAND = 5;

const REMEDIES: Record<string, Remedy> = {
  public_comment: {
    says: 'with a note that customers can see, and that could not be withdrawn yet.',
    advice: 'Delete the comment in Jira. The worker keeps trying too.',
  },
  open_claim: {
    says: 'for which Jira did not say whether it stored the note.',
    advice:
      'The worker looks for the note, and posts it again only if it is missing. If this persists, check that Jira is up.',
  },
  stale_comment: { says: 'whose note was deleted in Jira.', command: REPOST },
  blanked: {
    says: 'whose note became public, and was emptied.',
    advice: 'Delete the emptied comment in Jira.',
    command: REPOST,
  },
  not_internal: {
    says: 'with no note, because it would have been public.',
    advice: 'Make sure that the account is an agent of a service project.',
    command: RETRY,
  },
  jira_refused: { says: 'whose note Jira refused.', advice: 'Fix the error that Jira reports.', command: RETRY },
  internal_error: { says: 'whose analysis failed. The log has the details.', command: RETRY },
  old_version: {
    says: 'whose note failed before AUTO_ONCALL_TRIGGER_VERSION was changed.',
    advice: 'The command posts a new note, beside any older one.',
    command: RETRY,
  },
  stale: { says: 'with no note: seen too late, after an edit or a change of the filter.', command: RETRY },
  error: {
    says: "with no note: Jira's answer could not be read.",
    advice: 'Have somebody read it in Jira. The worker tries again every hour.',
    command: RETRY,
  },
  late: {
    says: 'in line for a note, some for over three minutes.',
    advice: 'A backlog clears by itself. If this number does not fall, look at the log.',
  },
};

/** The problems whose `detail` is appended to their description. */
const DETAILED = ['not_internal', 'jira_refused', 'internal_error', 'old_version', 'error'];

export function isProblemName(name: string): boolean {
  return Object.hasOwn(REMEDIES, name);
}

export function describeProblem({ kind, name, issueKeys, detail }: Problem): string {
  const tickets = plural(issueKeys.length, 'ticket');
  const example = `${issueKeys.length > 1 ? 'The newest: ' : ''}${detail}`;
  if (kind === 'notify') return `${tickets} whose label, team or message did not get through. ${example}`;
  if (kind === 'waiting') return `${tickets} waiting. ${describeCode(name.replace('waiting_', ''), detail)}`;
  const says = REMEDIES[name]?.says ?? `whose note failed (${name}).`;
  return [tickets, says, DETAILED.includes(name) && example].filter(Boolean).join(' ');
}

export function stepFor({ kind, name, issueKeys }: Pick<Problem, 'kind' | 'name' | 'issueKeys'>): Step {
  if (kind === 'notify')
    return {
      advice:
        "Check the channel's settings, or the account's right to edit tickets. Then a retry of an open ticket sends its label again, and its message if that is under three hours old. Otherwise this is listed for a day.",
    };
  if (kind === 'waiting') return { advice: 'Nothing is lost: the notes follow by themselves once the cause is gone.' };
  const { advice, command } = REMEDIES[name] ?? { command: RETRY };
  // An unreadable ticket may have no valid key.
  const areFew = issueKeys.length <= MAX_KEYS_IN_COMMAND && issueKeys.every((key) => ISSUE_KEY.test(key));
  return { advice, next: command && `${command} ${areFew ? issueKeys.join(' ') : `--problem ${name}`}` };
}

/** After an automatic pause, going live with the cause unknown would make the next note public too. */
export function stepWhilePaused({ reason, isWriteProven }: Mode, wasShadow: boolean): Step {
  if (wasShadow && (!reason || isWriteProven))
    return { advice: 'It was in shadow before the pause.', next: 'auto-oncall mode shadow' };
  if (!reason || isWriteProven)
    return { advice: 'Going live sends the notes that wait.', next: 'auto-oncall mode live' };
  return {
    advice:
      'Assume that the customer saw it. Fix the cause, and run `auto-oncall doctor --write KEY` on a ticket of your own. Once that has passed, `auto-oncall mode live` works again.',
  };
}
