/** An error that a person can fix. The message names the cause and the fix, and is shown without a stack trace. */
export class Failure extends Error {}

/** A wrong command line or setting. The CLI exits with status 2. */
export class UsageError extends Failure {}

export function messageOf(error: unknown): string {
  // A host with several addresses fails with an AggregateError that has no message of its own.
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
