import assert from 'node:assert/strict';
import { setMode } from '../../lib/jobs/mode.js';
import { ANY, answer, drop, POST, storedThen } from '../support/faults.js';
import { onBoth, test } from '../support/suite.js';
import { API_TOKEN, createWorld } from '../support/world.js';

const problem = ({ status, body }) => `${status} ${body.code}`;

test('checklist: preview mode does not touch DB or Jira', async () => {
  const w = await createWorld();
  const call = await w.serve();
  const { db } = w.context;
  Object.defineProperty(w.context, 'db', { get: () => assert.fail('used the database'), configurable: true });
  const { status, body } = await call({ ticket: { summary: '鉴权失败', description: '调用接口返回 401' } });
  Object.defineProperty(w.context, 'db', { value: db });

  assert.equal(status, 200);
  assert.deepEqual(
    [body.mode, body.issueKey, body.comment, body.analysis.scenario, body.analysis.similar],
    ['preview', null, null, 'authentication', []],
  );
  assert.deepEqual(body.analysis.missing, [{ name: 'request id', ask: '请提供一次失败调用的 request id。' }]);
  assert.match(body.text, /^Missing: request id/);
  assert.deepEqual(w.requests, []);
});

onBoth('a dry run is the default for a key; it skips the gates, and never reads the mapping', async (deployment) => {
  const w = await createWorld({ deployment });
  const issue = w.ticket({ labels: ['question'], resolution: 'Fixed', created: w.now });
  await w.rows('drop table auto_oncall_jira_internal_comments, auto_oncall_comment_claims cascade');
  const { body } = await (await w.serve())({ issueKey: 'sup-1' });
  assert.deepEqual(
    [body.mode, body.issueKey, body.analysis.scenario, body.comment, issue.comments],
    ['dry-run', 'SUP-1', 'authentication', null, []],
  );
});

onBoth('a dry-run write saves the comment, its claim and its mapping, and no run or job', async (deployment) => {
  const w = await createWorld({ deployment });
  const issue = w.ticket();
  const { body } = await (await w.serve())({ issueKey: 'SUP-1', mode: 'dry-run-write' });
  const [mapping] = await w.mappings();
  assert.deepEqual(body.comment, {
    idempotencyKey: mapping.idempotency_key,
    commentId: issue.comments[0].id,
    commentUrl: mapping.comment_url,
    action: 'created',
  });
  assert.deepEqual([(await w.claims()).length, await w.runs(), await w.job(issue)], [1, [], undefined]);
});

test('a dry-run write answers 409 for each thing that stops it', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_PROJECTS: 'SUP,DEV' } });
  const call = await w.serve();
  const write = async ({ key }) => problem(await call({ issueKey: key, mode: 'dry-run-write' }));
  const issue = w.ticket();
  for (const mode of ['paused', 'shadow']) {
    await setMode(w.context.db, mode);
    assert.equal(await write(issue), `409 ${mode}`);
  }
  await setMode(w.context.db, 'live');
  await write(issue);
  issue.comments.length = 0;
  assert.equal(await write(issue), '409 stale_comment');

  w.site.addProject('DEV', 'software');
  assert.equal(await write(w.ticket({ project: 'DEV' })), '409 not_internal');

  w.fault(POST, drop);
  assert.equal(await write(w.ticket()), '409 write_in_progress');
  await w.ageClaims(301);
  await w.drain();
  assert.deepEqual(
    (await w.claims()).map((claim) => claim.state),
    ['mapped'],
  );
});

test('a dry-run write whose answer is lost finds its comment', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  w.fault(POST, storedThen(drop));
  const { body } = await (await w.serve())({ issueKey: 'SUP-1', mode: 'dry-run-write' });
  assert.deepEqual(
    issue.comments.map(({ id }) => id),
    [body.comment.commentId],
  );
});

test('a ticket outside the watched projects is a 404, like one that does not exist', async () => {
  const w = await createWorld();
  w.site.addProject('HR');
  const moved = w.ticket();
  w.site.move(moved, 'HR');
  const call = await w.serve();
  for (const issueKey of ['HR-1', 'SUP-1', 'SUP-404']) assert.equal(problem(await call({ issueKey })), '404 not_found');
  w.fault(ANY, answer(502), Infinity);
  assert.equal(problem(await call({ issueKey: 'SUP-1' })), '503 jira_unavailable');
});

test('a wrong request gets a problem that names the cause', async () => {
  const call = await (await createWorld()).serve();
  const wrong = [
    ['{"ticket":', /not JSON/],
    ['[]', /JSON object/],
    [{}, /either "issueKey" or "ticket"/],
    [{ issueKey: 'SUP-1', ticket: { summary: 'x' } }, /either/],
    [{ issuekey: 'SUP-1' }, /Unknown key "issuekey"/],
    [{ issueKey: '../myself' }, /not a ticket key/],
    [{ issueKey: 'SUP-1', mode: 'live' }, /mode must be/],
    [{ issueKey: 'SUP-1', mode: 'preview' }, /inline "ticket"/],
    [{ ticket: { summary: 'x' }, mode: 'dry-run-write' }, /"issueKey"/],
    [{ ticket: { description: 'x' } }, /ticket.summary must/],
    [{ ticket: { summary: 'x', labels: [{}] } }, /ticket.labels must/],
  ];
  for (const [body, expected] of wrong) {
    const response = await call(body);
    assert.deepEqual([problem(response), response.type], ['400 bad_request', 'application/problem+json']);
    assert.match(response.body.detail, expected);
  }
});

test('a body of 1 MB is read, and one over it gets a 413, with or without a length', async () => {
  const w = await createWorld();
  const call = await w.serve();
  const body = (bytes) => '{"ticket":{"summary":"x"}}'.padEnd(bytes);
  assert.equal((await call(body(2 ** 20))).status, 200);
  assert.equal(problem(await call(body(2 ** 20 + 1))), '413 too_large');
  const headers = { authorization: `Bearer ${API_TOKEN}` };
  const streamed = await fetch(`${w.url}/v1/tickets/analyze`, {
    method: 'POST',
    headers,
    body: new Blob([body(2 ** 21)]).stream(),
    duplex: 'half',
  });
  assert.equal(streamed.status, 413);
});

test('/v1 needs the token, is closed without one, and /healthz is open', async () => {
  for (const AUTO_ONCALL_API_TOKEN of [API_TOKEN, '']) {
    const w = await createWorld({ env: { AUTO_ONCALL_API_TOKEN } });
    const call = await w.serve();
    for (const token of ['wrong', '', 'undefined'])
      assert.equal(problem(await call({ ticket: { summary: 'x' } }, token)), '401 unauthorized');
    assert.equal((await fetch(`${w.url}/healthz`)).status, 200);
  }
});

test.run();
