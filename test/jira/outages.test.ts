import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Limiter } from '../../lib/jira/limiter.js';
import { retryTicket } from '../../lib/jobs/retry.js';
import { ANY, answer, drop, POST, PUT, READ } from '../support/faults.js';
import { freePort } from '../support/postgres.js';
import { onBoth, rejection, tempFolder, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

/** Not every proxy passes on the one header that gives a dead token away. */
const withoutLoginHeader = async (c, next) => {
  await next();
  c.res.headers.delete('x-seraph-loginreason');
};

for (const [deployment, silent] of [
  ['cloud', false],
  ['cloud', true],
  ['datacenter', false],
]) {
  test(`the token expires: the poll fails, nothing is lost, and a new token file clears the backlog [${deployment}${silent ? ', no header' : ''}]`, async () => {
    const file = join(tempFolder(), 'token');
    writeFileSync(file, '\uFEFFsimulated-token\r\n');
    const w = await createWorld({ deployment, env: { JIRA_API_TOKEN: '', JIRA_API_TOKEN_FILE: file } });
    if (silent) w.fault(ANY, withoutLoginHeader, Infinity);
    const queued = w.ticket();
    await w.poll();
    w.site.token = 'renewed';
    const unseen = w.ticket();

    assert.match((await w.poll()).errors.SUP, /rejected the login.*JIRA_API_TOKEN_FILE/);
    assert.equal(w.logged(/The poll of SUP failed/)[0].level, 50);
    await w.drain();
    assert.deepEqual(
      [await w.cursor(), await w.outcome(queued), await w.runs()],
      [queued.created, 'waiting login_rejected', []],
    );

    writeFileSync(file, 'renewed\n');
    await w.cycle();
    assert.deepEqual([await w.outcome(queued), await w.outcome(unseen)], ['succeeded', 'succeeded']);
  });
}

test('a token that dies just before a write is not taken for a refusal or a deleted comment', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  const { token } = w.site;
  for (const write of [POST, PUT]) {
    w.fault(write, (c, next) => {
      w.site.token = 'other';
      return withoutLoginHeader(c, next);
    });
    await retryTicket(w.context, issue.key);
    await w.drain();
    assert.equal(await w.outcome(issue), 'waiting login_rejected');
    w.site.token = token;
    await w.drain();
    assert.equal(await w.outcome(issue), 'succeeded');
  }
  assert.equal(issue.comments.length, 1);
});

test('a refusal of the old token is not vouched for by the new one', async () => {
  const file = join(tempFolder(), 'token');
  writeFileSync(file, 'simulated-token');
  const w = await createWorld({ env: { JIRA_API_TOKEN: '', JIRA_API_TOKEN_FILE: file } });
  const issue = w.ticket();
  await w.poll();
  w.fault(READ, async (c, next) => {
    w.site.token = 'renewed';
    await withoutLoginHeader(c, next);
    writeFileSync(file, 'renewed');
    await w.context.jira.myself();
  });
  await w.drain();
  assert.equal(await w.outcome(issue), 'succeeded');
});

onBoth('a 429 holds every request of the process, at least a second, and spends no attempt', async (deployment) => {
  const w = await createWorld({ deployment });
  const issue = w.ticket();
  await w.poll();
  let limitedAt = 0;
  w.fault(POST, () => {
    limitedAt = performance.now();
    return answer(429, '<html>Slow down</html>', { 'retry-after': '0' })();
  });
  await w.run(issue);
  assert.deepEqual([await w.outcome(issue), await w.claims()], ['waiting rate_limited', []]);
  assert.deepEqual(await w.rows('select attempts from auto_oncall_queue.jobs'), [{ attempts: 0 }]);

  await w.context.jira.myself();
  assert.ok(performance.now() - limitedAt >= 1000);
  await w.drain();
  assert.deepEqual([await w.outcome(issue), issue.comments.length], ['succeeded', 1]);
});

test('a long Retry-After is waited out in the queue, with nothing sent meanwhile', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_CONCURRENCY: '1' } });
  const issues = [w.ticket(), w.ticket()];
  await w.poll();
  w.requests.length = 0;
  w.fault(ANY, answer(429, '', { 'retry-after': '600' }));
  await w.cycle();
  assert.deepEqual(
    [await Promise.all(issues.map(w.outcome)), w.requests.length],
    [['waiting rate_limited', 'waiting rate_limited'], 1],
  );
  assert.equal((await w.rows("select from auto_oncall_queue.jobs where run_at > now() + '9 min'")).length, 2);
});

test('Retry-After may be seconds, a date, an epoch time or nonsense, is capped, and holds differ by a little jitter', () => {
  const held = (header) => {
    const limiter = new Limiter(0, 8);
    limiter.hold(header);
    return limiter.heldForMs / 1000;
  };
  for (const [header, seconds] of [
    ['90', 90],
    [new Date(Date.now() + 90_500).toUTCString(), 90],
    [String(Date.now() / 1000 + 90), 90],
    [String(Date.now() + 90_000), 90],
    ['1700000000', 1],
    ['86400', 900],
    ['Fri, 01 Jan 2083 00:00:00 GMT', 900],
    ['Infinity', 900],
    ['-5', 1],
    ['soon', 1],
    [null, 1],
    ['0', 1],
  ]) {
    assert.ok(Math.abs(held(header) - seconds) < 1, header);
  }
  assert.ok(new Set(Array.from({ length: 20 }, () => held('5').toFixed(2))).size > 3);
});

test('the limiter spaces requests', async () => {
  const limiter = new Limiter(50, 8);
  const start = performance.now();
  await Promise.all(Array.from({ length: 11 }, () => limiter.take('note', new AbortController().signal)));
  assert.ok(performance.now() - start >= 195);
});

test('an outage of any length fails no job, and is logged once', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  await w.poll();
  // Far more tries than the queue has attempts. Nothing else about a job changes with time.
  for (const fault of [
    answer(503),
    drop,
    answer(302, '', { location: '/maintenance' }),
    answer(200, '<html>Maintenance</html>'),
  ]) {
    const outage = w.fault(ANY, fault, Infinity);
    for (let i = 0; i < 15; i++) await w.run(issue);
    outage.times = 0;
  }
  await w.rows('update auto_oncall_ticket_jobs set waits = 100000');
  w.fault(ANY, drop);
  await w.drain();
  assert.deepEqual([await w.outcome(issue), w.logged(/^Waiting/).length], ['waiting jira_unavailable', 1]);
  assert.deepEqual(await w.rows("select attempts from auto_oncall_queue.jobs where run_at < now() + '31 s'"), [
    { attempts: 0 },
  ]);

  await w.drain();
  assert.equal(await w.outcome(issue), 'succeeded');
});

test('a request that never connected is known not to have been applied', async () => {
  const w = await createWorld({ env: { JIRA_API_URL: `http://127.0.0.1:${await freePort()}` } });
  assert.deepEqual((await rejection(w.context.jira.myself())).hints, { unclear: false });
});

test('the time-out covers a body that never ends', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_JIRA_TIMEOUT_SECONDS: '0.3' } });
  w.fault(
    ANY,
    () => new Response(new ReadableStream({ start: (stream) => stream.enqueue(new TextEncoder().encode('{')) })),
  );
  assert.match((await rejection(w.context.jira.myself())).message, /no answer in 0.3 s/);
});

test('a token that Jira echoes reaches no log or table', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  w.fault(POST, (c) => c.json({ errorMessages: [`Bad: ${c.req.header('authorization')} ${w.site.token}`] }, 400));
  await w.cycle();
  assert.ok(!JSON.stringify(w.logs).includes(w.site.token));
  assert.equal((await w.job(issue)).detail, 'Jira answered 400: Bad: [token] [token]');
});

test('scoped tokens go through the gateway, and links to the site', async () => {
  const w = await createWorld({ empty: true });
  await w.restart({ JIRA_API_URL: w.env.JIRA_BASE_URL, JIRA_BASE_URL: 'https://jira.example.invalid' });
  assert.equal((await w.context.jira.myself()).accountId, 'bot');
  assert.equal(w.context.jira.link('SUP-1'), 'https://jira.example.invalid/browse/SUP-1');
});

test('at the limiter a withdrawal goes first, polls overtake notes without starving them, and history is last', async () => {
  const limiter = new Limiter(100, 3);
  const purposes = ['note', 'history', 'note', 'poll', 'poll', 'poll', 'poll', 'withdrawal'];
  const order = [];
  await Promise.all(
    purposes.map((purpose) => limiter.take(purpose, new AbortController().signal).then(() => order.push(purpose))),
  );
  // The first met nobody.
  assert.deepEqual(order.slice(1), ['withdrawal', 'poll', 'poll', 'note', 'poll', 'poll', 'history']);
});

test('a rejected login is told by its cause', async () => {
  const w = await createWorld();
  for (const [fault, expected] of [
    [answer(401, '{"code":401,"message":"Unauthorized; scope does not match"}'), /lacks a scope.*write:jira-work/],
    [answer(403, '{"message":"Your IP address is not listed in the IP allowlist."}'), /IP allowlist/],
    [answer(403, '<h1>The IP address has been rejected.</h1>'), /IP allowlist/],
    [answer(403, '<h1>Forbidden</h1>'), /refuses access/],
    [answer(403, '', { 'x-seraph-loginreason': 'AUTHENTICATION_DENIED' }), /CAPTCHA/],
    [answer(302, '', { location: 'https://idp.example.com/saml2?x=1' }), /sign-in page/],
    [answer(200, '<title>Log in</title><input type="password">'), /sign-in page/],
  ]) {
    w.fault(ANY, fault);
    const { code, message } = await rejection(w.context.jira.myself());
    assert.deepEqual([code, /expired|unavailable/.test(message)], ['login_rejected', false], message);
    assert.match(message, expected);
  }
});

test('an allowlist that turns a write away makes the job wait', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  w.fault(POST, answer(403, 'Your IP address is not in the allowlist'));
  await w.cycle();
  assert.deepEqual([await w.outcome(issue), await w.claims()], ['waiting login_rejected', []]);
});

test('answers may be gzipped, whatever was asked for', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  const gzip = async (c, next) => {
    await next();
    const [body, { status }] = [gzipSync(await c.res.text()), c.res];
    c.res = undefined;
    c.res = new Response(body, { status, headers: { 'content-encoding': 'gzip' } });
  };
  w.fault(ANY, gzip, Infinity);
  await w.cycle();
  assert.equal(await w.outcome(issue), 'succeeded');
});

test.run();
