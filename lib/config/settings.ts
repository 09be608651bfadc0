import { Temporal } from 'temporal-polyfill';
import { z } from 'zod';
import { UsageError } from '../support/errors.js';
import type { Environment } from './environment.js';
import { FILE_SETTINGS, readSecret, withSecretsFromFiles } from './secret-files.js';
import { apiToken, httpUrl, instant, integer, number, oneOf, parsed, projectKeys, proxyUrl, token } from './values.js';

/**
 * Whether Jira is reached through the proxy. If not, an unusable proxy variable is no error: machines often have one
 * for other programs.
 */
function needsProxy(site: string | undefined, noProxy = ''): boolean {
  if (!site?.startsWith('https:')) return false;
  const host = `.${new URL(site).hostname}`;
  const exempt = noProxy.toLowerCase().split(/[\s,]+/);
  return !exempt.some((name) => name === '*' || host.endsWith(`.${name.replace(/^\*?\.|:\d+$/g, '')}`));
}

const databaseSchema = z.object({
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must look like postgres://user:password@host:5432/database')
    .optional(),
  AUTO_ONCALL_DATA_DIR: z.string().default('.auto-oncall'),
  AUTO_ONCALL_QUEUE_SCHEMA: z
    .string()
    .regex(/^[a-z_][a-z0-9_]{0,62}$/, 'must be a schema name in lower case, like auto_oncall_queue')
    .default('auto_oncall_queue'),
  AUTO_ONCALL_MIGRATE: z.stringbool('must be true or false').default(true),
  AUTO_ONCALL_INITIAL_MODE: oneOf(['live', 'shadow', 'paused']).default('live'),
  AUTO_ONCALL_CONCURRENCY: integer(1, 200).default(8),
  AUTO_ONCALL_WORKER_TIMEOUT_SECONDS: number(1, 3600).default(45),
  AUTO_ONCALL_LOG_LEVEL: oneOf(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
});

const offlineSchema = z.object({
  AUTO_ONCALL_POLICY: z.string().optional(),
  AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES: number(0, 10_080).default(5),
  AUTO_ONCALL_HISTORY_DAYS: integer(0, 36_500).optional(),
});

const modelSchema = z.object({
  HTTPS_PROXY: z.string().transform(proxyUrl).optional(),
  NO_PROXY: z.string().optional(),
  AUTO_ONCALL_ANALYZER_TIMEOUT_SECONDS: number(0.1, 3600).default(180),
  AUTO_ONCALL_MODEL_BASE_URL: httpUrl('http://localhost:11434/v1', { keepsQuery: true }).optional(),
  AUTO_ONCALL_MODEL_NAME: z.string().optional(),
  AUTO_ONCALL_MODEL_API_KEY: token.optional(),
});
export type ModelSettings = z.output<typeof modelSchema>;

/** A queue, a ticket or the portal. Data Center may have a path of its own before these. */
const JIRA_PAGE = /[^/]\/(?:browse|projects|queues|secure|servicedesk\/customer|rest\/api)\/|\.atlassian\.net\/./;

const schema = z.object({
  JIRA_BASE_URL: httpUrl('https://example.atlassian.net').refine(
    (url) => !JIRA_PAGE.test(url),
    "is the address of a page; it must be the site's own, like https://example.atlassian.net",
  ),
  JIRA_API_URL: httpUrl('https://api.atlassian.com/ex/jira/<cloud id>').optional(),
  JIRA_FORMS_URL: httpUrl('https://api.atlassian.com/jira/forms/cloud/<cloud id>').optional(),
  JIRA_EMAIL: z.string().optional(),
  JIRA_API_TOKEN: token.optional(),
  JIRA_API_TOKEN_FILE: z.string().optional(),
  JIRA_API_TOKEN_EXPIRES: parsed(instant, 'must be a date, like 2027-06-01').optional(),
  JIRA_OAUTH_CLIENT_ID: token.optional(),
  JIRA_OAUTH_CLIENT_SECRET: token.optional(),
  JIRA_OAUTH_TOKEN_URL: httpUrl('https://auth.atlassian.com/oauth/token').optional(),
  AUTO_ONCALL_PROJECTS: parsed(projectKeys, 'must list project keys, like SUP,API'),
  AUTO_ONCALL_JQL: z.string().optional(),
  AUTO_ONCALL_START_AT: parsed(instant, 'must be an ISO 8601 time with an offset, like 2026-06-01T09:00Z').optional(),
  AUTO_ONCALL_JIRA_JQL_TIMEZONE: parsed(
    (zone) => Temporal.Now.zonedDateTimeISO(zone).timeZoneId,
    'must be an IANA time zone, like Europe/Berlin',
  ).default('Asia/Shanghai'),
  AUTO_ONCALL_POLL_BATCH_SIZE: integer(1, 10_000).default(100),
  AUTO_ONCALL_POLL_OVERLAP_MINUTES: number(0, 10_080).default(15),
  AUTO_ONCALL_TRIGGER_VERSION: z
    .string()
    .regex(/^[\w.-]{1,64}$/, 'must be letters, digits, dots and dashes, like v2')
    .default('v1'),
  ...offlineSchema.shape,
  AUTO_ONCALL_SCREENSHOTS: z.stringbool('must be true or false').default(true),
  AUTO_ONCALL_ANALYZER: oneOf(['builtin', 'model', 'codex']).default('builtin'),
  ...modelSchema.shape,
  AUTO_ONCALL_MODEL_DAILY_LIMIT: integer(0, 1_000_000).optional(),
  AUTO_ONCALL_CODEX_WORKSPACE: z.string().optional(),
  AUTO_ONCALL_CODEX_BIN: z.string().default('codex'),
  AUTO_ONCALL_CODEX_MODEL: z.string().optional(),
  AUTO_ONCALL_CODEX_BASE_URL: httpUrl('https://api.openai.com/v1').default('https://api.openai.com/v1'),
  AUTO_ONCALL_CODEX_DAILY_LIMIT: integer(0, 1_000_000).default(100),
  CODEX_API_KEY: token.optional(),
  CODEX_CA_CERTIFICATE: z.string().optional(),
  NODE_EXTRA_CA_CERTS: z.string().optional(),
  PATH: z.string().default(''),
  AUTO_ONCALL_JIRA_REQUESTS_PER_SECOND: number(0, 100_000).default(10),
  AUTO_ONCALL_JIRA_TIMEOUT_SECONDS: number(0.1, 3600).default(30),
  AUTO_ONCALL_SETTLE_SECONDS: number(0.2, 86_400).default(300),
  AUTO_ONCALL_HTTP_HOST: z.string().default('127.0.0.1'),
  AUTO_ONCALL_HTTP_PORT: z.union([oneOf(['off']), integer(0, 65_535)], 'must be a port number, or off').default(8787),
  AUTO_ONCALL_API_TOKEN: apiToken.optional(),
  AUTO_ONCALL_WEBHOOK_SECRET: z.string().optional(),
  ...databaseSchema.shape,
});

/** Settings keep the names that users know, so that a search finds every use of one. */
export type Settings = z.output<typeof schema> & {
  /** Reads any other variable, for a policy's `${NAME}`. Treat the value as a secret. */
  lookUp(name: string): string | undefined;
  /** The paths that variables ending in `_FILE` name. */
  secretFiles: string[];
};
export type DatabaseSettings = z.output<typeof databaseSchema>;

function loginConflicts(values: Environment, onCloud: boolean): (string | false | undefined)[] {
  const hasToken = values.JIRA_API_TOKEN || values.JIRA_API_TOKEN_FILE;
  if (values.JIRA_OAUTH_CLIENT_ID || values.JIRA_OAUTH_CLIENT_SECRET) {
    return [
      !values.JIRA_OAUTH_CLIENT_ID && 'JIRA_OAUTH_CLIENT_ID is not set; OAuth needs it beside the secret',
      !values.JIRA_OAUTH_CLIENT_SECRET && 'JIRA_OAUTH_CLIENT_SECRET is not set; OAuth needs it beside the id',
      hasToken && 'JIRA_OAUTH_CLIENT_ID and JIRA_API_TOKEN (or its file) are both set; keep one',
      !onCloud &&
        !values.JIRA_OAUTH_TOKEN_URL &&
        'JIRA_OAUTH_TOKEN_URL is not set; only a site on atlassian.net has a default',
    ];
  }
  return [
    !hasToken && 'JIRA_API_TOKEN is not set; set it, or JIRA_API_TOKEN_FILE, or JIRA_OAUTH_CLIENT_ID and its secret',
    values.JIRA_API_TOKEN &&
      values.JIRA_API_TOKEN_FILE &&
      'JIRA_API_TOKEN and JIRA_API_TOKEN_FILE are both set; keep one, and take the other out of the environment and .env',
    onCloud &&
      !values.JIRA_EMAIL &&
      !values.JIRA_API_URL &&
      "JIRA_EMAIL is not set; Jira Cloud needs the token's account",
  ];
}

/** Returns the errors that involve two settings, or a setting and the current time. */
function conflicts(values: Environment, now: number): string[] {
  const value = <Name extends keyof typeof schema.shape>(name: Name): Settings[Name] | undefined =>
    schema.shape[name].safeParse(values[name]).data as Settings[Name] | undefined;
  const timeout = value('AUTO_ONCALL_JIRA_TIMEOUT_SECONDS') ?? 0;
  const settle = value('AUTO_ONCALL_SETTLE_SECONDS') ?? Infinity;
  const onCloud = /(\.atlassian\.net|\/\/api\.atlassian\.com)(\/|$)/.test(value('JIRA_BASE_URL') ?? '');
  return [
    ...loginConflicts(values, onCloud),
    ...['AUTO_ONCALL_MODEL_BASE_URL', 'AUTO_ONCALL_MODEL_NAME'].map(
      (name) =>
        value('AUTO_ONCALL_ANALYZER') === 'model' &&
        !values[name] &&
        `${name} is not set; the analyser "model" needs it`,
    ),
    value('AUTO_ONCALL_ANALYZER') === 'codex' &&
      !values.AUTO_ONCALL_CODEX_WORKSPACE &&
      'AUTO_ONCALL_CODEX_WORKSPACE is not set; it must name the folder that Codex may read',
    values.HTTPS_PROXY &&
      !value('HTTPS_PROXY') &&
      needsProxy(value('JIRA_API_URL') ?? value('JIRA_BASE_URL'), values.NO_PROXY) &&
      'HTTPS_PROXY must be an address like http://proxy.example.com:3128',
    settle < 2 * timeout &&
      `AUTO_ONCALL_SETTLE_SECONDS must be at least ${2 * timeout}, twice AUTO_ONCALL_JIRA_TIMEOUT_SECONDS`,
    (value('AUTO_ONCALL_START_AT') ?? 0) > now && 'AUTO_ONCALL_START_AT is in the future; give a past time, or none',
  ].filter((problem): problem is string => Boolean(problem));
}

/** Validates settings. The error lists every mistake, and never shows a value, which may be a misplaced secret. */
function check<T extends z.ZodObject>(
  shape: T,
  environment: Environment,
  more?: (values: Environment) => string[],
): z.output<T> {
  // Tools disagree on the proxy variables' letter case, so people set either.
  const given = { HTTPS_PROXY: environment.https_proxy, NO_PROXY: environment.no_proxy, ...environment };
  const trimmed = Object.fromEntries(Object.entries(given).map(([name, value]) => [name, value?.trim() || undefined]));
  const { values, unread } = withSecretsFromFiles(trimmed, Object.keys(shape.shape));
  const result = shape.safeParse(values);
  const issues = result.error?.issues.map((issue) => `${issue.path.join('.')} ${issue.message}`) ?? [];
  const problems = [...unread, ...issues, ...(more?.(values) ?? [])];
  if (result.success && problems.length === 0) return result.data;
  const list = problems.map((problem) => `  ${problem}`).join('\n');
  throw new UsageError(`Fix these settings, in the environment or in .env:\n${list}`);
}

export function parseSettings(environment: Environment, now: number): Settings {
  const settings = check(schema, environment, (values) => conflicts(values, now));
  return {
    ...settings,
    // With OAuth there is no API token to expire.
    ...(settings.JIRA_OAUTH_CLIENT_ID && { JIRA_API_TOKEN_EXPIRES: undefined }),
    lookUp: (name) => readSecret(environment, name) ?? readSecret(environment, name.toUpperCase()),
    secretFiles: Object.entries(environment).flatMap(([name, path]) => (name.endsWith('_FILE') && path?.trim()) || []),
  };
}

/** Parses the settings of commands that need only the database. */
export function parseDatabaseSettings(environment: Environment): DatabaseSettings {
  return check(databaseSchema, environment);
}

/** Parses the settings of commands that use neither Jira nor a database: a preview, or the backtest of an export. */
export function parseOfflineSettings(environment: Environment): z.output<typeof offlineSchema> {
  return check(offlineSchema, environment);
}

/** Parses the settings for asking a model, which need no Jira. */
export function parseModelSettings(environment: Environment): ModelSettings {
  return check(modelSchema, environment, (values) =>
    ['AUTO_ONCALL_MODEL_BASE_URL', 'AUTO_ONCALL_MODEL_NAME']
      .filter((name) => !values[name])
      .map((name) => `${name} is not set; --model needs it`),
  );
}

export const SETTING_NAMES: string[] = Object.keys(schema.shape);

/** Returns the AUTO_ONCALL_ variables that are not settings, and so are most likely typos. */
export function unknownSettings(environment: Environment): string[] {
  const known = [...SETTING_NAMES, ...FILE_SETTINGS.map((name) => `${name}_FILE`)];
  return Object.keys(environment).filter((name) => name.startsWith('AUTO_ONCALL_') && !known.includes(name));
}
