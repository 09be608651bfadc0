// Runs `codex exec` in a sandbox, so that a prompt injection in a ticket gains nothing: see docs/security.md.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { delimiter, dirname, join, resolve } from 'node:path';
import { stringify as toToml } from 'smol-toml';
import type { Settings } from '../../config/settings.js';
import { UsageError } from '../../support/errors.js';
import { createHome, removeAbandonedHomes } from './codex-home.js';

/** Events hold the output of the model's commands. Only the last ones, with the answer, are needed. */
const MAX_OUTPUT = 1024 * 1024;

/** Tools that act outside the sandbox, or that would multiply the cost. */
const FEATURES_OFF = [
  'apps',
  'browser_use',
  'computer_use',
  'hooks',
  'image_generation',
  'multi_agent',
  'plugins',
  'shell_snapshot',
  'unbounded_connection_retries',
  'view_image',
];

interface CodexPaths {
  binary: string;
  workspace: string;
}

export function findCodex({
  AUTO_ONCALL_CODEX_BIN: name,
  AUTO_ONCALL_CODEX_WORKSPACE: workspace = '',
  PATH,
}: Settings): CodexPaths {
  const places = name.includes('/') ? [name] : PATH.split(delimiter).map((folder) => join(folder, name));
  const binary = places.find(existsSync);
  if (!binary)
    throw new UsageError(
      `Codex ("${name}") was not found. Install it as docs/models.md shows, or set AUTO_ONCALL_CODEX_BIN.`,
    );
  if (!statSync(workspace, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(
      `AUTO_ONCALL_CODEX_WORKSPACE must name the folder that Codex may read, and ${workspace} is no folder.`,
    );
  }
  return { binary: realpathSync(binary), workspace: realpathSync(workspace) };
}

/** Run at startup. Throws if Codex is missing, and removes temporary homes left by a crash. */
export async function prepareCodex(settings: Settings): Promise<void> {
  findCodex(settings);
  await removeAbandonedHomes();
}

/** What the model's commands may read. A longer path overrides a shorter one. */
function readable(settings: Settings, { binary, workspace }: CodexPaths): Record<string, 'read' | 'deny'> {
  const present = (paths: (string | undefined)[]): string[] =>
    paths.flatMap((path) => (path && existsSync(path) ? realpathSync(path) : []));
  // `:minimal` allows the system's programs, but also includes folders that hold configuration and secrets.
  const system = present(['/etc', '/usr/local/etc', '/usr/src']);
  const ours = present([resolve('.env'), ...settings.secretFiles, settings.AUTO_ONCALL_DATA_DIR]);
  // Codex starts its own binary inside the sandbox, and npm keeps that in a package beside the script.
  const codex = /^.*?\/@openai(?=\/)/.exec(binary)?.[0] ?? dirname(binary);
  const allowed = [':minimal', ...present(['/etc/alternatives']), codex, workspace];
  const isUnderReadableFolder = (path: string): boolean =>
    ['/usr', codex, workspace].some((folder) => path.startsWith(`${folder}/`));
  return Object.fromEntries([
    ...allowed.map((path) => [path, 'read']),
    ...[
      ...system.filter((path) => path !== workspace),
      ...ours.filter(isUnderReadableFolder),
      `${workspace}/**/.env*`,
    ].map((path) => [path, 'deny']),
  ]);
}

function configuration(settings: Settings, paths: CodexPaths): string {
  const provider = {
    name: 'configured',
    wire_api: 'responses',
    base_url: settings.AUTO_ONCALL_CODEX_BASE_URL,
    env_key: settings.CODEX_API_KEY && 'CODEX_API_KEY',
  };
  const filesystem = { glob_scan_max_depth: 16, ...readable(settings, paths) };
  return toToml({
    model: settings.AUTO_ONCALL_CODEX_MODEL,
    model_provider: 'configured',
    model_providers: { configured: provider },
    approval_policy: 'never',
    default_permissions: 'ticket',
    permissions: { ticket: { network: { enabled: false }, filesystem } },
    allow_login_shell: false,
    shell_environment_policy: { inherit: 'core' },
    web_search: 'disabled',
    check_for_update_on_startup: false,
    analytics: { enabled: false },
    feedback: { enabled: false },
    otel: { exporter: 'none', metrics_exporter: 'none' },
    // The feature `multi_agent` does not stop sub-agents, whose tokens go unreported.
    agents: { enabled: false },
    features: Object.fromEntries(FEATURES_OFF.map((feature) => [feature, false])),
    // So that a configuration file in the workspace cannot undo this one.
    projects: { [paths.workspace]: { trust_level: 'untrusted' } },
  });
}

export interface CodexRun {
  exitCode: number | null;
  stdout: string;
  stderr: string;
}

/** Returns the tail of Codex's output. When `signal` aborts, it kills Codex and everything that Codex started. */
export async function runCodex(
  settings: Settings,
  paths: CodexPaths,
  prompt: string,
  schema: object,
  signal: AbortSignal,
): Promise<CodexRun> {
  const home = await createHome();
  try {
    await writeFile(join(home.path, 'config.toml'), configuration(settings, paths));
    await writeFile(join(home.path, 'schema.json'), JSON.stringify(schema));
    signal.throwIfAborted();
    const { PATH, CODEX_API_KEY, HTTPS_PROXY, NO_PROXY } = settings;
    const authority = settings.CODEX_CA_CERTIFICATE ?? settings.NODE_EXTRA_CA_CERTS;
    const CODEX_CA_CERTIFICATE = authority && resolve(authority);
    // No --sandbox: it would silently replace the permissions above with wider ones.
    const flags = ['--json', '--strict-config', '--ephemeral', '--skip-git-repo-check', '--ignore-rules'];
    const child = spawn(
      paths.binary,
      ['exec', ...flags, '-C', paths.workspace, '--output-schema', join(home.path, 'schema.json'), '-'],
      {
        cwd: home.path,
        env: {
          PATH,
          CODEX_API_KEY,
          HTTPS_PROXY,
          NO_PROXY,
          CODEX_CA_CERTIFICATE,
          HOME: home.path,
          CODEX_HOME: home.path,
        },
        // Its own process group, so that Codex and its children can be killed together.
        detached: true,
      },
    );
    if (child.pid) home.guard(child.pid);
    const killGroup = (): void => {
      try {
        if (child.pid) process.kill(-child.pid, 'SIGKILL');
      } catch {
        // The whole group has already exited.
      }
    };
    signal.addEventListener('abort', killGroup);
    child.once('exit', killGroup);
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream]
        .setEncoding('utf8')
        .on('data', (text) => (output[stream] = (output[stream] + text).slice(-MAX_OUTPUT)));
    }
    // If Codex exits without reading the prompt, its exit code says so.
    child.stdin.on('error', () => {}).end(prompt);
    const [exitCode] = await once(child, 'close');
    return { exitCode, ...output };
  } finally {
    await home.remove();
  }
}
