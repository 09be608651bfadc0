// Loading the modules costs more than most suites and commands do, so a Node process is used for many scripts.
import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';

const STREAMS = ['stdout', 'stderr'];

/** An idle host does not keep this process alive, and ends with it. */
function keepAlive(host, method) {
  for (const handle of [host, host.channel, host.stdout, host.stderr]) handle?.[method]();
}

/** Node processes that each run one script at a time. `flags` are Node's own. */
export class Hosts {
  #idle = [];
  #flags;

  constructor(flags) {
    this.#flags = flags;
  }

  #take(env) {
    this.#idle = this.#idle.filter((host) => host.connected);
    const options = { env, execArgv: this.#flags, stdio: ['ignore', 'pipe', 'pipe', 'ipc'] };
    return this.#idle.pop() ?? fork(new URL('host-process.js', import.meta.url), options);
  }

  /** Gives the script's output so far, `kill`, and `exited`, which resolves to the same object with its `code`. */
  run(script, { args = [], env, cwd = process.cwd() }) {
    const host = this.#take(env);
    const endMark = randomUUID();
    const result = { stdout: '', stderr: '', code: undefined, pid: host.pid };
    let isKilled = false;
    result.kill = (signal) => {
      isKilled ||= signal === 'SIGKILL';
      return result.code === undefined && host.kill(signal);
    };
    result.exited = new Promise((resolve) => {
      const finish = (code) => {
        host.off('close', finish);
        for (const name of STREAMS) host[name].removeAllListeners('data');
        keepAlive(host, 'unref');
        if (!isKilled) this.#idle.push(host);
        resolve(Object.assign(result, { code }));
      };
      host.on('close', finish);
      let open = STREAMS.length;
      for (const name of STREAMS) {
        host[name].setEncoding('utf8').on('data', (text) => {
          result[name] += text;
          const end = new RegExp(`${endMark}(\\d+)\n`).exec(result[name]);
          if (!end) return;
          result[name] = result[name].slice(0, end.index);
          if (--open === 0) finish(Number(end[1]));
        });
      }
    });
    keepAlive(host, 'ref');
    host.send({ script, args, env, cwd, endMark });
    return result;
  }

  /** Ends the host of a finished script, which may have left it in a state that would mislead the next. */
  discard({ pid }) {
    this.#idle.find((host) => host.pid === pid)?.kill('SIGKILL');
    this.#idle = this.#idle.filter((host) => host.pid !== pid);
  }
}

/** PGlite runs only briefly in a test, and optimising its WebAssembly would cost more than it saves. */
export const QUICK_WASM = '--liftoff-only';
