import assert from 'node:assert/strict';
import { DAY, HOUR, MINUTE } from '../../lib/support/clock.js';
import { answer, POST, READ, SEARCH } from '../support/faults.js';
import { onBoth, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const many = (w, count, details) => Array.from({ length: count }, () => w.ticket(details));
const decided = async (w) => (await w.rows('select from auto_oncall_tickets')).length;
const pass = (_, next) => next();

onBoth('search shows a ticket minutes late, or hours late: the poll or the wide poll finds it', async (deployment) => {
  const w = await createWorld({ deployment });
  const late = (minutes) => w.ticket({ created: w.now - minutes * MINUTE, searchableAt: w.now + 1 });
  const [byHours, byMinutes] = [late(20 * 60), late(20)];
  w.ticket();
  await w.poll();
  w.now += MINUTE;
  await w.poll();
  assert.deepEqual([await w.decision(byHours), await w.decision(byMinutes)], [undefined, 'enqueued']);
  await w.poll({ wide: true });
  assert.equal(await w.decision(byHours), 'enqueued');
});

onBoth('30 tickets share a millisecond, with a batch of 5 and a failure halfway', async (deployment) => {
  const w = await createWorld({ deployment, env: { AUTO_ONCALL_POLL_BATCH_SIZE: '5' } });
  w.site.pageSize = 7;
  many(w, 30, { created: w.now - HOUR, updated: w.now });
  w.fault(SEARCH, pass, 2);
  w.fault(SEARCH, answer(500));
  assert.ok((await w.poll()).errors.SUP);
  const before = await decided(w);
  assert.ok(before >= 10 && before < 30);
  assert.equal((await w.poll()).counts.enqueued, 30 - before);
});

test('a short page, an empty page with a token, and a page that repeats tickets lose nothing', async () => {
  const w = await createWorld();
  w.site.pageSize = 2;
  many(w, 7);
  let first = [];
  w.fault(SEARCH, async (c, next) => {
    await next();
    first = await c.res.clone().json();
  });
  w.fault(SEARCH, (c) => c.json({ issues: [], nextPageToken: 'empty' }));
  w.fault(SEARCH, (c) => c.json({ issues: first.issues, nextPageToken: `${first.nextPageToken} `, isLast: false }));
  const { counts, errors } = await w.poll();
  assert.deepEqual([counts.enqueued, errors], [7, {}]);
});

test('a repeated page token fails the poll, and the cursor passes no unread ticket', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_POLL_BATCH_SIZE: '1' } });
  w.site.pageSize = 2;
  const issues = many(w, 7);
  const circle = w.fault(
    SEARCH,
    async (c, next) => {
      await next();
      c.res = Response.json({ ...(await c.res.json()), nextPageToken: btoa(issues[2].id) });
    },
    Infinity,
  );
  assert.match((await w.poll()).errors.SUP, /repeats its page token/);
  assert.equal(await w.cursor(), issues[3].created);
  circle.times = 0;
  await w.poll();
  assert.equal(await decided(w), 7);
});

onBoth('an answer that is no page fails the poll', async (deployment) => {
  const w = await createWorld({ deployment });
  w.fault(SEARCH, answer(200, '{}'));
  assert.match((await w.poll()).errors.SUP, /could not be read/);
});

test("a ticket that leaves the results between Data Center's pages makes it skip no other", async () => {
  const w = await createWorld({ deployment: 'datacenter' });
  w.site.pageSize = 4;
  const issues = many(w, 10);
  w.fault(SEARCH, (_, next) => next().then(() => issues.slice(0, 2).forEach(w.site.remove, w.site)));
  assert.deepEqual((await w.poll()).errors, {});
  assert.equal(await decided(w), 10);
});

test('Data Center results that keep shifting fail the poll after a few searches', async () => {
  const w = await createWorld({ deployment: 'datacenter' });
  w.site.pageSize = 3;
  many(w, 40);
  w.fault(SEARCH, (_, next) => next().then(() => w.site.remove(w.site.issues[0])), Infinity);
  assert.match((await w.poll()).errors.SUP, /kept shifting/);
  assert.equal(w.count(SEARCH), 8);
});

onBoth('a malformed ticket blocks no other, and a wide poll tries it again, however old it is', async (deployment) => {
  const w = await createWorld({ deployment });
  const broken = [{ created: 'yesterday' }, { status: null }, { labels: 7 }].map((rawFields) =>
    w.ticket({ rawFields, created: w.now - 2 * DAY }),
  );
  const fine = w.ticket();
  await w.cycle();
  assert.deepEqual(await Promise.all([...broken, fine].map(w.decision)), ['error', 'error', 'error', 'enqueued']);

  for (const issue of broken.slice(0, 2)) w.site.edit(issue, { rawFields: undefined });
  await w.poll();
  assert.equal(await w.decision(broken[0]), 'error');
  w.fault(new RegExp(`/issue/${broken[2].id}`), answer(500));
  assert.deepEqual((await w.poll({ wide: true })).errors, {});
  assert.deepEqual(await Promise.all(broken.map(w.decision)), ['enqueued', 'enqueued', 'error']);
});

onBoth('NUL, half a surrogate pair and strange rich text are no obstacle', async (deployment) => {
  const w = await createWorld({ deployment, policy: 'scenarios: [{ name: odd, match: { pattern: "a.?b.{0,2}" } }]' });
  const odd = 'a\0b \ud83d \u001b[31m';
  w.ticket({ summary: odd, description: odd, labels: [odd], answer: odd });
  w.ticket({
    rawFields: { description: { type: 'doc', content: [null, 7, { type: 'new', content: 'x', attrs: null }] } },
  });
  w.ticket({ rawFields: { status: { name: odd, statusCategory: { key: 'done' } } } });
  await w.cycle();
  assert.deepEqual([await decided(w), w.count(POST)], [3, 2]);
});

test('a ticket is not passed over for a field that search dropped', async () => {
  const w = await createWorld({ policy: 'scenarios: [{ name: auth, match: { text: 401 } }]\ncoverage: auth' });
  const issue = w.ticket({ summary: 'Help', description: '401', rawFields: { description: undefined } });
  w.fault(READ, (c, next) => {
    if (c.req.query('failFast') === 'true') issue.rawFields = undefined;
    return next();
  });
  await w.poll();
  assert.equal(await w.decision(issue), 'enqueued');
});

test('a project that drops out of sight on Cloud, where search just finds nothing, fails the polls until it is back', async () => {
  const w = await createWorld();
  const { permissions } = w.site.projects.get('SUP');
  permissions.delete('BROWSE_PROJECTS');
  assert.match((await w.poll({ wide: true })).errors.SUP, /no project SUP that the account may see/);
  assert.ok((await w.poll()).errors.SUP);
  permissions.add('BROWSE_PROJECTS');
  assert.deepEqual((await w.poll()).errors, {});
});

onBoth('no ticket is too large or too odd: only its beginning is read', async (deployment) => {
  const w = await createWorld({ deployment });
  const issues = [
    { description: `-----BEGIN RSA PRIVATE KEY-----\n${'MIIEow-'.repeat(1_300_000)}` },
    { summary: `a${'\u0301\u0323'.repeat(200_000)}`, description: `a${'\u0301\u0323'.repeat(200_000)}` },
    { description: 'line\n'.repeat(100_000), answer: 'word '.repeat(1_000_000), labels: Array(50_000).fill('x') },
    {},
  ].map((details) => w.ticket(details));
  await w.cycle();
  assert.deepEqual(await Promise.all(issues.map(w.outcome)), Array(4).fill('succeeded'));
  assert.match(w.noteText(issues[0]), /a private key/);
  const { length } = (await w.context.jira.ticket(issues[0].id)).description;
  assert.ok(length > 99_000 && length <= 100_000);
});

test('a ticket that the history cannot hold blocks no poll', async () => {
  const w = await createWorld();
  const [odd, fine] = [w.ticket(), w.ticket()];
  odd.id = '9'.repeat(30);
  assert.deepEqual([(await w.poll()).errors, await w.decision(fine)], [{}, 'enqueued']);
});

test.run();
