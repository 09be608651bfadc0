import type { CommentDeps } from './deps.js';
import { assertNoPauseIsPending } from './withdraw.js';

/** Adds one label, and touches no other. Adding one that is there already changes nothing. */
export function addLabel({ jira }: Pick<CommentDeps, 'jira'>, issueId: string, label: string): Promise<void> {
  assertNoPauseIsPending();
  return jira.addLabel(issueId, label);
}
