// The compiled command, in another process.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { packagePath } from '../../lib/support/files.js';
import { Hosts, QUICK_WASM } from './hosts.js';

const MAIN = packagePath('dist/lib/cli/main.js');
/** Commands get this flag, and share processes, in a suite. A benchmark or a chaos run starts them as a user does. */
const FLAGS = process.execArgv.filter((flag) => flag === QUICK_WASM);
const IN_SUITE = FLAGS.length > 0;
const hosts = new Hosts(FLAGS);

export function spawnCli(args, { env: settings = {}, cwd, node = [], script = MAIN }) {
  const env = { PATH: process.env.PATH, ...settings };
  // Node reads its own flags and variables only as it starts.
  const isUsualNode = node.length === 0 && !Object.keys(env).some((name) => name.startsWith('NODE_'));
  if (IN_SUITE && script === MAIN && isUsualNode) return hosts.run(MAIN, { args, env, cwd });

  const child = spawn(process.execPath, [...FLAGS, ...node, script, ...args], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const result = { stdout: '', stderr: '', code: undefined, kill: (signal) => child.kill(signal), pid: child.pid };
  child.stdout.setEncoding('utf8').on('data', (text) => (result.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (result.stderr += text));
  result.exited = once(child, 'close').then(([code]) => Object.assign(result, { code }));
  return result;
}

/** Ends a command that is still running. Asking first lets its process run the next command. */
export async function stopCli(child) {
  child.kill('SIGTERM');
  const timer = setTimeout(() => child.kill('SIGKILL'), 1000);
  await child.exited;
  clearTimeout(timer);
}
