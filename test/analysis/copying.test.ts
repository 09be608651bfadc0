// Nothing that could be a credential or a person's data is copied or stored.
import assert from 'node:assert/strict';
import sharp from 'sharp';
import { dryRun, preview } from '../../lib/analysis/on-demand.js';
import { loadPolicy } from '../../lib/app/policy.js';
import { FORMS_PATH } from '../../lib/simulator/extra-routes.js';
import { DAY } from '../../lib/support/clock.js';
import { readInlineTicket } from '../../lib/ticket/inline.js';
import { everythingStored } from '../support/dump.js';
import { doc, row, table } from '../support/markup.js';
import { seededRandom } from '../support/random.js';
import { onBoth, test } from '../support/suite.js';
import { API_TOKEN, createWorld } from '../support/world.js';

const AGENT = { id: 'ada', name: 'Ada' };
const ROTATION = {
  summary: 'Orders API returns 401 after key rotation',
  description: 'POST /v1/orders says invalid_token.',
};
const traceback = (call, error = 'OSError: refused') =>
  `Traceback (most recent call last):\n  File "app.py", line 3, in main\n    ${call}\n${error}`;

onBoth('what an agent hands over is not quoted into another ticket, and the fix is', async (deployment) => {
  const w = await createWorld({ deployment });
  const past = w.ticket({ ...ROTATION, resolution: 'Fixed', assignee: AGENT, created: w.now - DAY });
  const issue = w.ticket(ROTATION);
  await w.poll();
  const marked =
    deployment === 'cloud'
      ? [doc(table(row('tableCell', 'Password', 'Plover#8830'))), /Plover/]
      : ['New password: {color:red}Heron#5521{color}', /Heron/];
  for (const [body, secret] of [
    ['I have reset your password to Tulip!9042', /Tulip|reset your/],
    ['已将密码重置为Feng#7720', /Feng/],
    ['Temporary password: BlueHorseStaple', /Horse/],
    ['Your recovery key is 483920-112837-550192-338471-902817-447102-661928-120934', /483920|120934/],
    ['Ran the erase job for pat@example.com, born 1971-03-02, phone +49 171 5550123', /pat@|1971|5550123/],
    ['New credentials:\nuser: jdoe\nsunflower', /sunflower/],
    ['Backup codes:\nabcd-efgh\nijkl-mnop', /abcd|ijkl/],
    ['Recovery phrase: apple river stone candle', /river/],
    ['新しいパスワードは さくらさくら です。', /さくら/],
    ['I reset your password. I changed it to purple monkey dishwasher, please change it.', /monkey/],
    ['Account unlocked. User: jdoe / sunflower', /sunflower/],
    ['Sent it to 14 Elm Grove, Leeds LS1 4AB', /Elm|4AB/],
    ['Votre nouveau mot de passe est tournesol', /tournesol/],
    ['La nueva contraseña es girasol24', /girasol/],
    marked,
  ]) {
    const isText = typeof body === 'string';
    past.comments = [];
    w.site.addComment(past, { author: AGENT, body: isText ? `Ran gwctl cache flush on db-1.\n${body}` : body });
    const { text } = await dryRun(w.context, issue.key);
    assert.doesNotMatch(text, secret);
    assert.match(text, isText ? /"Ran gwctl cache flush on db-1\./ : /SUP-1/);
  }
});

test("a ticket's own secrets stay out of its facts and its trace", () => {
  const hook = 'https://chat.example.com/bot/v2/hook';
  for (const [ticket, secret, kept] of [
    [
      { description: `My password is Summer2026!\n${traceback('server.login("pat", "Summer2026!")')}` },
      /Summer/,
      /server\.login/,
    ],
    [{ description: traceback('connect("db", "admin", "Xk9#mQ2vLp")') }, /Xk9|admin/, /connect\(/],
    [
      { description: 'Error: Invalid API key provided: 9f8e7d6c5b4a39281706f5e4d3c2b1a0\n    at call (/app/a.js:3:1)' },
      /9f8e7d/,
      /Invalid API key/,
    ],
    [
      { description: "PDOException: refused\n#0 /app/a.php(3): PDO->__construct('db', 'admin', 'plover')" },
      /plover/,
      /PDO->/,
    ],
    [{ description: `POST ${hook}/3f1c9a7e-52bd-4e08-a6d1-0c7b94e2f583 fails` }, /3f1c|f583/, /bot\/v2\/hook/],
    [
      { description: traceback('run()', "CalledProcessError: Command '['mysql', '-pWinter']' failed") },
      /Winter/,
      /CalledProcessError/,
    ],
    [
      { fields: { "Mother's maiden name": 'Kowalski', Wifi: 'sunflower22', Host: 'webprod01' } },
      /Kowalski|sunflower/,
      /webprod01/,
    ],
    [
      { description: traceback('run()', 'OSError: could not connect: host=db password=BlueHarbour dbname=orders') },
      /Harbour/,
      /dbname=orders/,
    ],
    [{ description: traceback('run()', 'OSError: SMTP_PASS=x for DNI 12345678Z') }, /PASS=x|12345678/, /SMTP_PASS/],
    [{ fields: { PIN: '4821', 身份证号: '11010519491231002X', Region: 'EU' } }, /4821|110105/, /Region: EU/],
  ]) {
    const result = JSON.stringify(preview(loadPolicy(), readInlineTicket({ summary: 'It broke', ...ticket })));
    assert.doesNotMatch(result, secret);
    assert.match(result, kept);
  }
});

/** Credentials and people's data, in many forms. */
function secretMaker(seed) {
  const random = seededRandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const some = (alphabet, length) => Array.from({ length }, () => pick(alphabet)).join('');
  const digits = (length) => some('123456789', length);
  const hex = (length) => some('0123456789abcdef', length);
  const mixed = (length) => some('ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz0123456789', length);
  const word = () => pick(['Tulip', 'Heron', 'Sommer', 'Granite', 'Maple']);
  const forms = [
    () => hex(32),
    () => mixed(24),
    () => `${mixed(20)}+${mixed(10)}/${mixed(10)}==`,
    () => [8, 4, 4, 4, 12].map(hex).join('-'),
    () => `${pick(['sk_live_', 'ghp_', 'glpat-', 'acme_'])}${mixed(30)}`,
    () => `eyJ${mixed(17)}.eyJ${mixed(25)}.${mixed(30)}`,
    () => `${word()}${pick('!#@$')}${digits(4)}`,
    () => `${word()}${digits(4)}${pick(['!', ''])}`,
    () => `${mixed(3)}${digits(1)}#${mixed(6)}`,
    () => [6, 6, 6, 6].map(digits).join('-'),
    () => [4, 4, 4, 4].map(digits).join(pick([' ', '-', ''])),
    () => `DE${digits(20)}`,
    () => `+49 ${digits(3)} ${digits(7)}`,
    () => `${some('abcdefgh', 8)}@example.org`,
  ];
  const labels = ['', '', '', 'password: ', 'the token is ', '密码：', 'API_KEY='];
  const planted = [];
  const plant = ({ bare = false } = {}) => {
    planted.push(pick(forms)());
    return (bare ? '' : pick(labels)) + planted.at(-1);
  };
  return { planted, plant };
}

onBoth('secrets planted in every place reach no note, table, log, page or prompt', async (deployment) => {
  const w = await createWorld({ deployment });
  await w.restart({ JIRA_FORMS_URL: w.env.JIRA_BASE_URL + FORMS_PATH });
  const { planted, plant } = secretMaker(deployment.length);
  const bare = () => plant({ bare: true });
  const prompts = [];
  w.context.analyzer = (input) => {
    prompts.push(input);
    return { summary: `It says ${plant()}` };
  };
  const icon = await sharp({ create: { width: 8, height: 8, channels: 3, background: 'red' } })
    .png()
    .toBuffer();
  const issues = Array.from({ length: 40 }, (_, index) => {
    const issue = w.ticket({
      summary: `${ROTATION.summary} ${plant()}`,
      description: `${ROTATION.description}\nWe use ${plant()} there.\n${traceback(`login("${bare()}")`, `OSError: refused ${plant()}`)}`,
      answer: plant(),
      environment: plant(),
      forms: [{ answers: [{ label: 'Details', answer: plant() }] }],
      assignee: AGENT,
      resolution: index % 2 ? undefined : 'Fixed',
    });
    w.site.addComment(issue, { author: issue.reporter, body: `Now with ${plant()} too.` });
    w.site.addComment(issue, { author: AGENT, body: `Flushed the cache. Replaced ${plant()} on db-1.` });
    w.site.attach(issue, 'app.log', `ERROR refused ${plant()} at gate\n`);
    // Each broken picture costs a new reader process, so only some are.
    w.site.attach(issue, `${bare()} .png`, index % 10 === 0 ? 'broken' : icon);
    return issue;
  });
  await w.cycle();
  await w.serve();
  const signedIn = await fetch(`${w.url}/login`, {
    method: 'POST',
    body: new URLSearchParams({ token: API_TOKEN }),
    redirect: 'manual',
  });
  const headers = { cookie: signedIn.headers.get('set-cookie').split(';')[0] };
  const paths = ['/', ...issues.map(({ key }) => `/tickets/${key}`)];
  const pages = await Promise.all(paths.map(async (path) => (await fetch(w.url + path, { headers })).text()));

  const notes = issues.map(w.noteText);
  assert.match(notes.at(-1), /Flushed the cache.*OSError/s);
  assert.match(pages.at(-1), /Flushed the cache/);
  assert.equal(prompts.length, 20);
  const seen = JSON.stringify([notes, await everythingStored(w), w.logs, pages, prompts]);
  // Either end of one is a leak too.
  const leaked = planted.filter((secret) =>
    [secret.slice(0, 9), secret.replace('@example.org', '').slice(-9)].some((part) => seen.includes(part)),
  );
  assert.deepEqual(leaked, []);
});

test.run();
