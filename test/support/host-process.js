// The process behind `Hosts`: runs one script after another, each as if Node had been started for it.
// A script is evaluated afresh, and the modules that it imports are loaded only once.
import { pathToFileURL } from 'node:url';

/** Node's own exit code for a script that never gets past a top-level `await`. */
const UNFINISHED = 13;

let runs = 0;

/** A worker that takes a signal sets a timer to force its exit. The timer must end with the script. */
const exitTimers = [];
function catchExitTimer() {
  const { setTimeout } = globalThis;
  globalThis.setTimeout = (...args) => exitTimers[exitTimers.push(setTimeout(...args)) - 1];
  queueMicrotask(() => Object.assign(globalThis, { setTimeout }));
}

/** A listener always stays, so that a signal which comes just too late for its script does not end the process. */
function resetSignals() {
  for (const signal of ['SIGTERM', 'SIGINT']) process.removeAllListeners(signal).on(signal, catchExitTimer);
}

async function run({ script, args, env, cwd, endMark }) {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  process.argv = [process.execPath, script, ...args];
  // uvu would run the suites of earlier scripts again.
  globalThis.UVU_QUEUE = [[null]];

  let isEvaluated = false;
  // A script is over when a process of its own would exit: when it has left nothing open.
  process.channel.unref();
  process.once('beforeExit', () => {
    if (!isEvaluated) process.exit(UNFINISHED);
    process.channel.ref();
    resetSignals();
    for (const timer of exitTimers.splice(0)) clearTimeout(timer);
    for (const stream of [process.stdout, process.stderr]) stream.write(`${endMark}${process.exitCode ?? 0}\n`);
    process.exitCode = undefined;
  });
  await import(`${pathToFileURL(script)}?run=${++runs}`);
  isEvaluated = true;
}

// Each run of the command adds a listener to both streams.
for (const stream of [process.stdout, process.stderr]) stream.setMaxListeners(0);
resetSignals();
process.on('message', run).on('disconnect', () => process.exit());
