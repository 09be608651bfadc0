// Forms behind the gateway, and Jira's hourly quota.
import assert from 'node:assert/strict';
import { syncLater } from '../../lib/history/sync.js';
import { diagnose } from '../../lib/inspect/doctor/diagnose.js';
import { FORMS_PATH } from '../../lib/simulator/extra-routes.js';
import { DAY } from '../../lib/support/clock.js';
import { ANY, answer } from '../support/faults.js';
import { startService } from '../support/service.js';
import { afterwards, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const GATEWAY = '/ex/jira/simulated';
const forms = [{ answers: [{ label: 'Error', answer: 'ECONNRESET' }], isOpen: true }];

/** The gateway passes requests on to the site. The forms' own address takes only what `takesBasic` allows. */
async function behindGateway({ oauth = false, takesBasic = true, policy } = {}) {
  const w = await createWorld({ policy });
  const site = w.env.JIRA_BASE_URL;
  w.fault(
    ANY,
    async (c, next) => {
      const { pathname, search } = new URL(c.req.url);
      const { authorization, 'x-passed': isPassed } = c.req.header();
      const isAllowed = isPassed || (takesBasic && authorization.startsWith('Basic'));
      if (pathname.startsWith(FORMS_PATH) && !isAllowed) return answer(401)();
      if (!pathname.startsWith(GATEWAY)) return next();
      const path = pathname.replace(`${GATEWAY}/forms`, FORMS_PATH).replace(GATEWAY, '');
      const init = { method: c.req.method, headers: { authorization, 'x-passed': '1' } };
      const passed = await fetch(site + path + search, { ...init, body: (await c.req.text()) || undefined });
      return new Response(await passed.text(), { status: passed.status });
    },
    Infinity,
  );
  const tokens = await startService([200, { access_token: 'granted' }]);
  afterwards(tokens.close);
  w.site.accessTokens.add('granted');
  const login = { JIRA_OAUTH_CLIENT_ID: 'id', JIRA_OAUTH_CLIENT_SECRET: 'secret', JIRA_OAUTH_TOKEN_URL: tokens.url };
  await w.restart({ JIRA_API_URL: site + GATEWAY, ...(oauth && { ...login, JIRA_API_TOKEN: '', JIRA_EMAIL: '' }) });
  return w;
}

async function doctor(w) {
  const lines = [];
  for await (const { level, topic, message, fix = '' } of diagnose(w.context, w.env.AUTO_ONCALL_POLICY))
    lines.push(`${level} ${topic}: ${message} ${fix}`);
  return lines.join('\n');
}

test('a form is read, an open one too, under OAuth and with a scoped token, wherever that is taken', async () => {
  for (const options of [{ oauth: true }, { takesBasic: true }, { takesBasic: false }]) {
    const w = await behindGateway(options);
    const issue = w.ticket({ forms });
    await w.cycle();
    assert.match(w.noteText(issue), /ECONNRESET/, JSON.stringify(options));
    assert.match(await doctor(w), /^ok forms/m);
  }
});

test('`doctor` tries forms and articles, and names the scopes', async () => {
  const w = await createWorld({ policy: 'sources: { name: Articles, kind: knowledge-base }' });
  await w.restart({ JIRA_FORMS_URL: w.env.JIRA_BASE_URL + FORMS_PATH });
  w.ticket();
  w.fault(/form$|knowledgebase/, answer(401), Infinity);
  const report = await doctor(w);
  assert.match(report, /^warning forms: .*401/m);
  assert.match(report, /^fault source Articles: .*401.*read:knowledgebase:jira-service-management/m);
});

test('near the hourly quota the history waits, and notes are written', async () => {
  const w = await createWorld();
  w.ticket({ created: w.now - 30 * DAY });
  const issue = w.ticket();
  const nearLimit = w.fault(ANY, (c, next) => next().then(() => c.header('X-RateLimit-NearLimit', 'true')), Infinity);
  const loaded = async () => {
    await syncLater(w.context.db);
    await w.cycle();
    return (await w.rows('select from auto_oncall_history')).length;
  };
  assert.deepEqual([await loaded(), w.notes(issue).length], [1, 1]);
  nearLimit.times = 0;
  assert.equal(await loaded(), 2);
});

test.run();
