// Analyses an urgent ticket. It is a separate task so that it has its own slots, and its Jira requests go first.
import type { JobContext } from '../lib/app/context.js';
import analyze from './analyze.js';

export default function urgent(payload: unknown, context: JobContext): Promise<void> {
  return analyze(payload, { ...context, jira: context.jira.for('urgent') });
}
