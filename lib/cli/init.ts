import { randomBytes } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { readEnvironment } from '../config/environment.js';
import { parseSettings } from '../config/settings.js';
import { sampleTickets } from '../inspect/sample.js';
import { createJira, type Jira } from '../jira/client.js';
import { scopeProblem } from '../poll/scope.js';
import { Failure } from '../support/errors.js';
import { packagePath, readText } from '../support/files.js';
import { oneLine } from '../support/text.js';
import { type OutputOptions, print } from './output.js';

interface SiteFacts {
  requestTypes: string[];
  timeZone?: string;
  topPriority?: string;
}

/** Returns undefined if the settings are incomplete, or if Jira fails. Jira's error is added to `lines`. */
async function askJira(lines: string[]): Promise<SiteFacts | undefined> {
  let jira: Jira | undefined;
  try {
    const settings = parseSettings(readEnvironment(), Date.now());
    jira = createJira(settings, Date.now);
    const { timeZone } = await jira.myself();
    for (const key of settings.AUTO_ONCALL_PROJECTS) {
      const problem = await scopeProblem({ jira, settings }, key);
      if (problem) throw new Failure(problem);
    }
    const tickets = await sampleTickets(jira, settings.AUTO_ONCALL_PROJECTS);
    return {
      timeZone,
      topPriority: (await jira.priorities())[0],
      requestTypes: [
        ...new Set(tickets.flatMap(({ requestType }) => (requestType ? oneLine(requestType) : []))),
      ].sort(),
    };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (jira) lines.push(error.message);
    return undefined;
  } finally {
    await jira?.close();
  }
}

/** The settings that are copied from the environment to `.env`. Tokens and the database address are never copied. */
const COPIED_SETTINGS = [
  'JIRA_BASE_URL',
  'JIRA_EMAIL',
  'JIRA_API_TOKEN_FILE',
  'JIRA_API_TOKEN_EXPIRES',
  'JIRA_API_URL',
  'JIRA_OAUTH_CLIENT_ID',
  'JIRA_OAUTH_CLIENT_SECRET_FILE',
  'JIRA_OAUTH_TOKEN_URL',
  'AUTO_ONCALL_PROJECTS',
];

function settingsFile(site: SiteFacts | undefined): string {
  const environment = readEnvironment();
  const values: Record<string, string | undefined> = {
    ...Object.fromEntries(COPIED_SETTINGS.map((name) => [name, environment[name]])),
    AUTO_ONCALL_JIRA_JQL_TIMEZONE: site?.timeZone,
    AUTO_ONCALL_API_TOKEN: randomBytes(24).toString('base64url'),
  };
  // A name that is commented out in the template is filled in only if it has a value.
  return readText(packagePath('assets/env.example'), 'the template').replace(/^(?:# )?(\w+)=$/gm, (line, name) =>
    values[name] ? `${name}=${oneLine(values[name])}` : line,
  );
}

/** The policy template, with the site's top priority and a list of its request types, where they are known. */
function policyFile(site: SiteFacts | undefined): string {
  const schema = relative('.', packagePath('assets/policy.schema.json')).replaceAll('\\', '/');
  const types = site?.requestTypes.map((name) => JSON.stringify(name)).join(', ');
  const policy = readText(packagePath('assets/policy.example.yaml'), 'the policy template')
    .replace('priority: Highest', (line) =>
      site?.topPriority ? `priority: ${JSON.stringify(site.topPriority)}` : line,
    )
    .replace(/^scenarios:$/m, (line) => (types ? `# This site's request types are ${types}.\n${line}` : line));
  return `# yaml-language-server: $schema=${schema}\n${policy}`;
}

export async function initCommand(options: OutputOptions): Promise<void> {
  const files = { '.env': settingsFile, 'policy.yaml': policyFile };
  const written = Object.entries(files).filter(([name]) => !existsSync(name));
  const kept = Object.keys(files).filter((name) => existsSync(name));
  const lines = kept.map((name) => `Kept ${name}, which exists.`);
  const site = written.length > 0 ? await askJira(lines) : undefined;
  for (const [name, make] of written) {
    writeFileSync(name, make(site), { flag: 'wx', mode: name === '.env' ? 0o600 : 0o644 });
    lines.push(`Wrote ${name}.`);
  }
  if (!readEnvironment().AUTO_ONCALL_POLICY)
    lines.push('To use the policy, add AUTO_ONCALL_POLICY=policy.yaml to .env.');
  if (!site && !kept.includes('policy.yaml')) {
    lines.push(
      "Fill in .env. Then, to get your site's own request types into the policy, delete policy.yaml and run init again.",
    );
  }
  lines.push('Next: auto-oncall doctor');
  print(options, { written: written.map(([name]) => name), kept, requestTypes: site?.requestTypes }, lines.join('\n'));
}
