import { Hono } from 'hono';
import { z } from 'zod';
import { type AnalysisResult, askPast, dryRun, dryRunWrite, preview } from '../analysis/on-demand.js';
import type { Context } from '../app/context.js';
import { UsageError } from '../support/errors.js';
import { readInlineTicket } from '../ticket/inline.js';
import { parseIssueKey } from '../ticket/key.js';
import { problem } from './problem.js';
import { bearerOf, type TokenCheck } from './token.js';

const SHAPE = 'Send a JSON object with either "issueKey" or "ticket", and perhaps "mode".';

const requestSchema = z.strictObject(
  {
    issueKey: z.string('issueKey must be text, like "SUP-123".').optional(),
    ticket: z.unknown().optional(),
    project: z.string('project must be a key, like "SUP".').optional(),
    mode: z.enum(['preview', 'dry-run', 'dry-run-write'], 'mode must be preview, dry-run or dry-run-write.').optional(),
  },
  { error: (issue) => (issue.code === 'unrecognized_keys' ? `Unknown key "${issue.keys[0]}". ${SHAPE}` : SHAPE) },
);

async function analyze(context: Context, body: unknown): Promise<AnalysisResult> {
  const request = requestSchema.safeParse(body);
  if (!request.success) throw new UsageError(request.error.issues.map((issue) => issue.message).join(' '));
  const { issueKey, ticket, project, mode = ticket === undefined ? 'dry-run' : 'preview' } = request.data;
  if ((issueKey === undefined) === (ticket === undefined)) throw new UsageError(SHAPE);

  const policy = context.policyFile.current();
  if (mode === 'preview' && issueKey === undefined) return preview(policy, readInlineTicket(ticket));
  if (mode === 'dry-run' && issueKey === undefined) {
    const content = readInlineTicket(ticket);
    return (await askPast({ ...context, policy }, { ...content, projectKey: project ?? content.projectKey })).answer;
  }
  if (mode !== 'preview' && issueKey !== undefined) {
    return (mode === 'dry-run' ? dryRun : dryRunWrite)({ ...context, policy }, parseIssueKey(issueKey));
  }
  throw new UsageError('A preview takes an inline "ticket" and never reads Jira. A dry-run-write takes an "issueKey".');
}

/** The routes under /v1. */
export function api(context: Context, tokens: TokenCheck): Hono {
  const token = context.settings.AUTO_ONCALL_API_TOKEN;
  return new Hono()
    .use(async (c, next) => {
      if (await tokens.isRight(c, bearerOf(c))) return next();
      const detail = token
        ? 'Send "Authorization: Bearer <AUTO_ONCALL_API_TOKEN>".'
        : 'The API is closed: AUTO_ONCALL_API_TOKEN is not set.';
      return problem(401, 'unauthorized', detail, { 'www-authenticate': 'Bearer' });
    })
    .post('/tickets/analyze', async (c) => {
      const body = await c.req.json().catch(() => {
        throw new UsageError(`The body is not JSON. ${SHAPE}`);
      });
      return c.json(await analyze(context, body));
    })
    .all('/tickets/analyze', () => problem(405, 'method_not_allowed', 'Use POST.', { allow: 'POST' }));
}
