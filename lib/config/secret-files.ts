// Reads a secret from the file that NAME_FILE names, which is how Docker, systemd and Kubernetes supply secrets.
import { messageOf, UsageError } from '../support/errors.js';
import { readText } from '../support/files.js';
import type { Environment } from './environment.js';

/**
 * The settings whose files are read once, at startup. JIRA_API_TOKEN_FILE is not among them, since it is read again
 * after a rejected login.
 */
export const FILE_SETTINGS = [
  'DATABASE_URL',
  'JIRA_OAUTH_CLIENT_SECRET',
  'AUTO_ONCALL_API_TOKEN',
  'AUTO_ONCALL_WEBHOOK_SECRET',
  'AUTO_ONCALL_MODEL_API_KEY',
  'CODEX_API_KEY',
];

/** Returns the value of NAME, or the content of the file that NAME_FILE names. */
export function readSecret(environment: Environment, name: string): string | undefined {
  const [value, path] = [name, `${name}_FILE`].map((variable) => environment[variable]?.trim() || undefined);
  if (!path) return value;
  if (value) throw new UsageError(`${name} and ${name}_FILE are both set; keep one`);
  const secret = readText(path, `${name}_FILE`).trim();
  // If an empty DATABASE_URL counted as "not set", a new embedded database would be started.
  if (!secret) throw new UsageError(`${name}_FILE names ${path}, which is empty`);
  return secret;
}

/** Fills in the `wanted` settings that are given as files. `unread` has an error message for each that failed. */
export function withSecretsFromFiles(given: Environment, wanted: string[]): { values: Environment; unread: string[] } {
  const values = { ...given };
  const unread: string[] = [];
  for (const name of FILE_SETTINGS.filter((one) => wanted.includes(one))) {
    try {
      values[name] = readSecret(given, name);
    } catch (error) {
      unread.push(messageOf(error));
    }
  }
  return { values, unread };
}
