import { randomBytes } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { BUILT_IN_POLICY, loadPolicy } from '../app/policy.js';
import { readEnvironment } from '../config/environment.js';
import { parseSettings } from '../config/settings.js';
import { sampleTickets } from '../inspect/sample.js';
import { createJira, type Jira } from '../jira/client.js';
import { namesOf } from '../policy/match.js';
import { scopeProblem } from '../poll/scope.js';
import { Failure } from '../support/errors.js';
import { packagePath, readText } from '../support/files.js';
import { fold, oneLine } from '../support/text.js';
import type { Ticket } from '../ticket/ticket.js';
import { type OutputOptions, print } from './output.js';

interface Learnt {
  tickets: Ticket[];
  requestTypes: string[];
  timeZone?: string;
  topPriority?: string;
}

/** Nothing if the settings are not there yet, or Jira does not answer. */
async function askJira(lines: string[]): Promise<Learnt | undefined> {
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
      tickets,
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

/** No secret is among them: a token or database address that is in the environment stays there. */
const COPIED = [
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

function settingsFile(learnt: Learnt | undefined): string {
  const environment = readEnvironment();
  const values: Record<string, string | undefined> = {
    ...Object.fromEntries(COPIED.map((name) => [name, environment[name]])),
    AUTO_ONCALL_JIRA_JQL_TIMEZONE: learnt?.timeZone,
    AUTO_ONCALL_API_TOKEN: randomBytes(24).toString('base64url'),
  };
  // A name that is commented out in the template is filled in only if it has a value.
  return readText(packagePath('assets/env.example'), 'the template').replace(/^(?:# )?(\w+)=$/gm, (line, name) =>
    values[name] ? `${name}=${oneLine(values[name])}` : line,
  );
}

/** The built-in policy, with this site's request types in place of guessed ones. It writes no empty note, follows replies, and puts the top priority first. */
function policyFile(learnt: Learnt | undefined): string {
  const schema = relative('.', packagePath('assets/policy.schema.json')).replaceAll('\\', '/');
  const urgent = `  - name: Top priority\n    match: { priority: ${JSON.stringify(learnt?.topPriority ?? 'Highest')} }\n    urgent: true`;
  const builtIn = readText(BUILT_IN_POLICY, 'the built-in policy')
    .replace(/^whenEmpty: write$/m, 'whenEmpty: skip')
    .replace(/^# (refresh: .*)$/m, '$1')
    .replace(/^# flags:$/m, () => `flags:\n${urgent}`);
  const policy = `# yaml-language-server: $schema=${schema}\n${builtIn}`;
  if (!learnt?.requestTypes.length) return policy;
  const quoted = (names: string[]): string => `[${names.map((name) => JSON.stringify(name)).join(', ')}]`;
  const questions = learnt.requestTypes.filter((name) =>
    /question|q\s*&\s*a|how.to|[ei]nquir|咨询|提问|问答/i.test(name),
  );
  // The built-in rules guess at names. Only those that the site has are kept, so that `doctor` has nothing to find.
  const guesses = loadPolicy().qa?.match ?? [];
  const kept = (['issueType', 'label'] as const).map((key): [string, string[]] => {
    const onSite = new Set(learnt.tickets.flatMap((ticket) => namesOf(ticket, key)).map(fold));
    return [
      key,
      guesses
        .flatMap((rule) => rule[key] ?? [])
        .filter(({ folded }) => onSite.has(folded))
        .map(({ text }) => text),
    ];
  });
  const rules = [['requestType', questions] as const, ...kept].filter(([, names]) => names.length > 0);
  const lines = (rules.length > 0 ? rules : [['label', ['question']] as [string, string[]]]).map(
    ([key, names]) => `    - ${key}: ${quoted(names)}\n      not: *urgent`,
  );
  return policy.replace(
    / +- requestType: .*(\n +\S.*)*/,
    () => `    # This site's request types: ${quoted(learnt.requestTypes)}\n${lines.join('\n')}`,
  );
}

export async function initCommand(options: OutputOptions): Promise<void> {
  const files = { '.env': settingsFile, 'policy.yaml': policyFile };
  const written = Object.entries(files).filter(([name]) => !existsSync(name));
  const kept = Object.keys(files).filter((name) => existsSync(name));
  const lines = kept.map((name) => `Kept ${name}, which exists.`);
  const learnt = written.length > 0 ? await askJira(lines) : undefined;
  for (const [name, make] of written) {
    writeFileSync(name, make(learnt), { flag: 'wx', mode: name === '.env' ? 0o600 : 0o644 });
    lines.push(`Wrote ${name}.`);
  }
  if (!readEnvironment().AUTO_ONCALL_POLICY)
    lines.push('To use the policy, add AUTO_ONCALL_POLICY=policy.yaml to .env.');
  if (!learnt && !kept.includes('policy.yaml')) {
    lines.push(
      "Fill in .env. For a policy with your site's own request types, then delete policy.yaml and run init again.",
    );
  }
  lines.push('Next: auto-oncall doctor');
  print(
    options,
    { written: written.map(([name]) => name), kept, requestTypes: learnt?.requestTypes },
    lines.join('\n'),
  );
}
