import { UsageError } from '../support/errors.js';
import { clean, cut } from '../support/text.js';

export const ISSUE_KEY = /^[A-Z][A-Z0-9_]*-\d+$/;

export function projectOf(issueKey: string): string {
  return issueKey.slice(0, issueKey.lastIndexOf('-'));
}

/** A key as a person gives it: in any letter case, or as the ticket's address. */
export function parseIssueKey(typed: string): string {
  const key = typed
    .normalize('NFKC')
    .trim()
    .toUpperCase()
    .replace(/^HTTPS?:.*\/BROWSE\/([^?#/]*).*$/, '$1');
  if (ISSUE_KEY.test(key) && key.length <= 100) return key;
  throw new UsageError(`"${cut(clean(typed), 60)}" is not a ticket key. One looks like SUP-123.`);
}
