import { existsSync } from 'node:fs';
import { parse } from 'dotenv';
import { UsageError } from '../support/errors.js';
import { readText } from '../support/files.js';

export type Environment = Record<string, string | undefined>;

/** Matches an unquoted secret setting up to a `#` in the middle of its value. */
const CUT_SECRET =
  /^[ \t]*(?:export )?(JIRA_API_TOKEN|JIRA_OAUTH_CLIENT_SECRET|AUTO_ONCALL_API_TOKEN|AUTO_ONCALL_WEBHOOK_SECRET|AUTO_ONCALL_MODEL_API_KEY|CODEX_API_KEY|DATABASE_URL)[ \t]*=[ \t]*([^\s#'"`]+)#\S/gim;

function readSettingsFile(): string {
  return existsSync('.env') ? readText('.env', 'the settings file') : '';
}

/** The only place that reads the environment. Its variables override those of `.env` in the working directory. */
export function readEnvironment(): Environment {
  const saved = Object.entries(parse(readSettingsFile())).map(([name, value]) => [name.toUpperCase(), value]);
  return { ...Object.fromEntries(saved), ...process.env };
}

/** Throws if an unquoted secret in `.env` contains a `#`, which starts a comment and so truncates the secret. */
export function assertNoSecretIsCut(environment: Environment): void {
  for (const [, name = '', start] of readSettingsFile().matchAll(CUT_SECRET)) {
    if (environment[name.toUpperCase()] !== start) continue;
    throw new UsageError(`${name} in .env is cut at a #, which starts a comment. Put the value in quotes.`);
  }
}

/** Whether `npx auto-oncall` started this process. */
export function isUnderNpx(): boolean {
  return process.env.npm_command === 'exec' && /^\W?auto-oncall\b/.test(process.env.npm_lifecycle_script ?? '');
}
