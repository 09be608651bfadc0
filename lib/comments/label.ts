import type { CommentDeps } from './deps.js';
import { assertNoPauseIsPending } from './withdraw.js';

/** Adds one label and leaves the others alone. Adding a label that is already there changes nothing. */
export function addLabel({ jira }: Pick<CommentDeps, 'jira'>, issueId: string, label: string): Promise<void> {
  assertNoPauseIsPending();
  return jira.addLabel(issueId, label);
}
