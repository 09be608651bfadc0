// An urgent ticket's analysis. It has a name of its own so that it has slots of its own, and it goes first to Jira.
import type { JobContext } from '../lib/app/context.js';
import analyze from './analyze.js';

export default function urgent(payload: unknown, context: JobContext): Promise<void> {
  return analyze(payload, { ...context, jira: context.jira.for('urgent') });
}
