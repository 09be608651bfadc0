import type { Queryable } from './database.js';
import { isDatabaseOutage } from './errors.js';

interface Call<In, Out> {
  input: In;
  resolve(output: Out): void;
  reject(error: unknown): void;
}

/**
 * Lets concurrent jobs share one statement: the calls made in one turn of the event loop go together. A lone call
 * waits for nothing. Under load this saves most round trips and commits, which are what a job's time goes on.
 *
 * `statement` is atomic, and gives one output per input, in order. Two inputs with one `keyOf` never share it.
 */
export function batched<In, Out>(
  keyOf: (input: In) => string,
  statement: (db: Queryable, inputs: In[]) => Promise<Out[]>,
): (db: Queryable, input: In) => Promise<Out> {
  const waiting = new WeakMap<Queryable, Call<In, Out>[]>();

  async function run(db: Queryable, calls: Call<In, Out>[]): Promise<void> {
    try {
      const outputs = await statement(
        db,
        calls.map((call) => call.input),
      );
      for (const [index, call] of calls.entries()) call.resolve(outputs[index] as Out);
    } catch (error) {
      // One bad input must not fail the others.
      if (calls.length > 1 && !isDatabaseOutage(error)) await Promise.all(calls.map((call) => run(db, [call])));
      else for (const call of calls) call.reject(error);
    }
  }

  function flush(db: Queryable, calls: Call<In, Out>[]): void {
    waiting.delete(db);
    const batch = new Map<string, Call<In, Out>>();
    for (const call of calls) {
      if (batch.has(keyOf(call.input))) void run(db, [call]);
      else batch.set(keyOf(call.input), call);
    }
    void run(db, [...batch.values()]);
  }

  return (db, input) =>
    new Promise((resolve, reject) => {
      const calls = waiting.get(db) ?? [];
      if (calls.push({ input, resolve, reject }) > 1) return;
      waiting.set(db, calls);
      setImmediate(flush, db, calls);
    });
}
