import { UsageError } from '../support/errors.js';
import { clean, cut } from '../support/text.js';

export const ISSUE_KEY = /^[A-Z][A-Z0-9_]*-\d+$/;

const KEY_IN_TEXT = /(?<![\w-])[A-Z][A-Z0-9_]{1,30}-\d{1,9}(?![\w-])/g;

/** The words of a text that look like ticket keys. */
export function keysIn(text: string): string[] {
  return text.match(KEY_IN_TEXT) ?? [];
}

/** Removes the keys of one project, or else all that look like one. */
export function withoutKeys(text: string, projectKey?: string): string {
  return text.replace(KEY_IN_TEXT, (key) => (!projectKey || projectOf(key) === projectKey ? '' : key));
}

export function projectOf(issueKey: string): string {
  return issueKey.slice(0, issueKey.lastIndexOf('-'));
}

/** In a board's or a search's address it is a parameter. In any other, it is the last such part of the path. */
function keyInAddress(address: string): string | undefined {
  if (address.includes('../')) return undefined;
  const parameter = /[?&#](?:SELECTEDISSUE|ISSUEKEY)=([^&#]+)/.exec(address)?.[1];
  const [, ...path] = address
    .replace(/^HTTPS?:\/\//, '')
    .replace(/[?#].*/s, '')
    .split('/');
  return parameter ?? path.findLast((part) => ISSUE_KEY.test(part));
}

/** A key as a person gives it: in any letter case, or as any address of the ticket. */
export function parseIssueKey(typed: string): string {
  const text = typed.normalize('NFKC').trim().toUpperCase();
  const key = keyInAddress(text) ?? text;
  if (ISSUE_KEY.test(key) && key.length <= 100) return key;
  throw new UsageError(
    `"${cut(clean(typed), 60)}" is not a ticket key, or a ticket's address. A key looks like SUP-123.`,
  );
}
