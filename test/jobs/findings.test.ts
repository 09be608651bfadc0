// What an analysis leaves behind, and what a later one may use again.

import assert from 'node:assert/strict';
import { idempotencyKeys, targetOf } from '../../lib/comments/key.js';
import { retryFailed, retryTicket } from '../../lib/jobs/retry.js';
import { onRunEnded } from '../../lib/worker/task.js';
import { answer, POST } from '../support/faults.js';
import { startService } from '../support/service.js';
import { afterwards, test } from '../support/suite.js';
import { createWorld, tasks } from '../support/world.js';

const ROTATION = { summary: 'Orders API returns 401 after key rotation', description: 'It says invalid_token.' };
const tokensOf = async (w) => (await w.runs()).map((run) => run.details_json.tokens?.input);

function quotingAnalyzer(w) {
  const calls = [];
  w.context.analyzer = ({ findings }) => {
    calls.push(findings);
    return { summary: `Like: ${findings.similar[0]?.summary ?? 'nothing'}`, tokens: { input: 7, output: 3 } };
  };
  return calls;
}

test('the findings are stored with the note and handed to onRunEnded, and the scenario follows the latest run', async () => {
  const w = await createWorld();
  const heard = [];
  const listening = { ...tasks, listen: onRunEnded(({ findings }) => void heard.push(findings)) };
  const issue = w.ticket();
  await w.poll();
  await w.drain(listening);
  w.site.edit(issue, { summary: 'Too many requests' });
  await retryTicket(w.context, issue.key);
  await w.drain(listening);

  const { scenario, findings } = await w.row(
    'select scenario, findings_json as findings from auto_oncall_ticket_status, auto_oncall_notes',
  );
  assert.deepEqual(
    heard.map((found) => found.scenario),
    ['authentication', 'rate limit'],
  );
  assert.deepEqual([scenario, findings], ['rate limit', heard[1]]);
  assert.deepEqual(
    (await w.runs()).map((run) => run.details_json.cause),
    ['new', 'retry'],
  );
});

test('retry --failed uses the stored advice for the same input, and counts its tokens once', async () => {
  const w = await createWorld();
  const calls = quotingAnalyzer(w);
  const issue = w.ticket();
  w.fault(POST, answer(400));
  await w.cycle();
  await retryFailed(w.context);
  await w.drain();
  assert.deepEqual([await w.outcome(issue), calls.length, await tokensOf(w)], ['succeeded', 1, [7, undefined]]);
});

test('and asks again if a ticket that the advice quotes has been restricted since', async () => {
  const w = await createWorld();
  const earlier = w.ticket({ ...ROTATION, resolution: 'Fixed' });
  const calls = quotingAnalyzer(w);
  const issue = w.ticket(ROTATION);
  w.fault(POST, answer(400));
  await w.cycle();
  w.site.edit(earlier, { securityLevel: 'Legal' });
  await retryFailed(w.context);
  await w.drain();
  assert.match(w.noteText(issue), /Like: nothing/);
  assert.deepEqual([calls.length, await tokensOf(w)], [2, [7, 7]]);
});

test('a run counts every answer that was paid for on the way to it', async () => {
  const w = await createWorld();
  quotingAnalyzer(w);
  const issue = w.ticket();
  w.fault(POST, answer(401));
  await w.cycle();
  w.site.edit(issue, { description: 'More detail.' });
  await w.drain();
  assert.deepEqual(await tokensOf(w), [14]);
});

test("the key that SQL gives a job is its comment's", async () => {
  const w = await createWorld();
  const issue = w.ticket();
  await w.poll();
  assert.deepEqual([(await w.job(issue)).idempotency_key], idempotencyKeys(targetOf(issue, issue.key, 'v1')));
});

test('a retry drops what was removed from the ticket, also while its forms cannot be read', async () => {
  const forms = await startService([503, '']);
  afterwards(forms.close);
  const w = await createWorld({ env: { JIRA_FORMS_URL: forms.url } });
  const issue = w.ticket({ summary: 'Orders API returns 401', description: 'POST /v1/zebra-merger: invalid_token' });
  await w.cycle();
  assert.match(w.noteText(issue), /zebra/);
  w.now += 300_000;
  w.site.edit(issue, { description: 'It says invalid_token.' });
  await retryTicket(w.context, issue.key);
  await w.drain();
  assert.doesNotMatch(w.noteText(issue), /zebra/);
});

test.run();
