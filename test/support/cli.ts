// The compiled command, as a process of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { packagePath } from '../../lib/support/files.js';

export function spawnCli(args, { env = {}, cwd, node = [], script = packagePath('dist/lib/cli/main.js') }) {
  const child = spawn(process.execPath, [...node, script, ...args], {
    cwd,
    env: { PATH: process.env.PATH, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const result = { stdout: '', stderr: '', code: undefined, kill: (signal) => child.kill(signal), pid: child.pid };
  child.stdout.setEncoding('utf8').on('data', (text) => (result.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (result.stderr += text));
  result.exited = once(child, 'close').then(([code]) => Object.assign(result, { code }));
  return result;
}
