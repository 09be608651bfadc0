// The compiled command, in another process.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { packagePath } from '../../lib/support/files.js';
import { Hosts, QUICK_WASM } from './hosts.js';

const MAIN = packagePath('dist/lib/cli/main.js');
/** Commands get this flag from a suite, and not from a benchmark. */
const FLAGS = process.execArgv.filter((flag) => flag === QUICK_WASM);
const hosts = new Hosts(FLAGS);

/** Workers take signals, and Node reads its own variables only as it starts. */
function needsNewProcess([command, option], env) {
  const isWorker = command === 'demo' || (command === 'start' && option !== '--once');
  return isWorker || Object.keys(env).some((name) => name.startsWith('NODE_'));
}

export function spawnCli(args, { env: settings = {}, cwd, node = [], script = MAIN }) {
  const env = { PATH: process.env.PATH, ...settings };
  if (script === MAIN && node.length === 0 && !needsNewProcess(args, env)) return hosts.run(MAIN, { args, env, cwd });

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
