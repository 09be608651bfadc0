import { type Level, type Logger, pino } from 'pino';
import pretty from 'pino-pretty';

export type { Logger };

/** JSON lines on standard error, or plain lines when that is a terminal. */
export function createLogger(level: Level | 'silent'): Logger {
  const destination = process.stderr.isTTY
    ? pretty({ destination: 2, sync: true, singleLine: true, ignore: 'pid,hostname' })
    : pino.destination({ dest: 2, sync: true });
  // Only the stack: a database error's other properties can hold a whole row, or the client and its password.
  const err = (error: unknown): string => (error instanceof Error && error.stack) || String(error);
  return pino({ level, serializers: { err }, timestamp: pino.stdTimeFunctions.isoTime }, destination);
}
