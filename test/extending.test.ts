// The code of docs/extending.md and examples/, run as a developer would run it.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { appendFileSync, cpSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { execa } from 'execa';
import { onRunEnded, start } from '../lib/index.js';
import { codeBlock } from './support/docs.js';
import { startService } from './support/service.js';
import { afterwards, onPostgres, rejection, tempFolder, test, until } from './support/suite.js';
import { createWorld } from './support/world.js';

const TSX = ['--import', import.meta.resolve('tsx')];
const block = (text) => codeBlock('extending.md', text);
const isCron = (w, name) =>
  w.row('select from auto_oncall_queue._private_known_crontabs where identifier = $1', [name]);

/** A copy of the checkout, with the page's files in it. There, "auto-oncall" means the compiled package. */
function checkout() {
  const folder = tempFolder();
  for (const path of ['lib', 'tasks', 'dist', 'sql', 'assets', 'examples', 'crontab', 'package.json', 'tsconfig.json'])
    cpSync(path, join(folder, path), { recursive: true });
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  for (const file of ['tasks/digest.ts', 'worker.ts', 'own-worker.ts', 'with-source.ts'])
    writeFileSync(join(folder, file), block(`// ${file}\n`));
  return folder;
}

test("the page's code and the example pass the type checker", async () => {
  const cwd = checkout();
  // The source has its own check, so its declarations stand in for it.
  rmSync(join(cwd, 'lib'), { recursive: true });
  symlinkSync('dist/lib', join(cwd, 'lib'));
  const include = ['*.ts', 'examples', 'tasks/digest.ts'];
  writeFileSync(join(cwd, 'all.json'), JSON.stringify({ extends: './tsconfig.json', include }));
  assert.equal(
    (await execa('node_modules/.bin/tsc', ['-p', 'all.json', '--noEmit'], { cwd, reject: false })).stdout,
    '',
  );
});

onPostgres('in a checkout, a new task is one file and one line', async () => {
  const w = await createWorld({ realTime: true });
  const folder = checkout();
  appendFileSync(join(folder, 'crontab'), block('* digest'));
  await w.rows("select auto_oncall_queue.add_job('digest')");
  await execa('npm', ['run', 'build', '--', '--declaration', 'false'], { cwd: folder });
  const worker = w.spawn(['start'], {}, { script: join(folder, 'dist/lib/cli/main.js') });
  await until(() => worker.stderr.includes('0 tickets since yesterday'));
  await until(() => isCron(w, 'digest'));
});

onPostgres('start runs the whole worker with more tasks, cron lines and an analyser', async () => {
  const w = await createWorld({ realTime: true });
  const issue = w.ticket();
  const worker = w.spawn([], {}, { node: TSX, script: join(checkout(), 'worker.ts') });
  await until(async () => worker.stderr.includes('Good morning') && issue.comments.length > 0 && isCron(w, 'greet'));
  assert.match(w.noteText(issue), /Summary: A Medium ticket about authentication/);
  worker.kill('SIGTERM');
  assert.equal((await worker.exited).code, 0);
});

onPostgres("a source of one's own puts its line into the note", async () => {
  const w = await createWorld({ realTime: true });
  const shop = await startService([200, { status: 'on hold', warehouse: 'Leeds' }]);
  afterwards(shop.close);
  const issue = w.ticket({ summary: 'Where is order #20417?' });
  w.spawn([], { SHOP_URL: shop.url }, { node: TSX, script: join(checkout(), 'with-source.ts') });
  await until(() => issue.comments.length > 0);
  assert.match(w.noteText(issue), /Shop: Order 20417 is on hold, at Leeds/);
  assert.equal(shop.calls[0].url, '/orders/20417');
});

onPostgres("embed puts our tasks, cron items and heartbeat into a graphile-worker of one's own", async () => {
  const w = await createWorld({ realTime: true, empty: true });
  const issue = w.ticket();
  const worker = w.spawn([], {}, { node: TSX, script: join(checkout(), 'own-worker.ts') });
  await until(() => issue.comments.length > 0);
  await w.rows("select graphile_worker.add_job('mine')");
  await until(() => worker.stdout.includes('My own task ran'));
  assert.deepEqual(await w.rows('select distinct pid from auto_oncall_workers'), [{ pid: worker.pid }]);
  assert.ok(await w.row("select from graphile_worker._private_known_crontabs where identifier = 'poll'"));
  worker.kill('SIGTERM');
  await worker.exited;
  assert.deepEqual(await w.rows('select pid from auto_oncall_workers'), []);
});

onPostgres('the example posts a link to a chat webhook, and tries again when the chat is down', async () => {
  const w = await createWorld({ realTime: true });
  const posts = [];
  const chat = createServer(async (request, response) =>
    response.writeHead(posts.push(await json(request)) === 1 ? 503 : 200).end(),
  );
  await once(chat.listen(0, '127.0.0.1'), 'listening');
  afterwards(() => chat.close());
  const issue = w.ticket();
  const worker = w.spawn(
    [],
    { CHAT_WEBHOOK_URL: `http://127.0.0.1:${chat.address().port}` },
    { node: TSX, script: resolve('examples/chat-link.ts') },
  );
  await until(() => worker.stderr.includes('Posted the link'));
  assert.deepEqual(
    posts,
    Array(2).fill({
      text: `SUP-1 has its note: ${w.env.JIRA_BASE_URL}/browse/SUP-1?focusedCommentId=${issue.comments[0].id}`,
    }),
  );
});

test('a task may not take the name of one of ours', async () => {
  const { env } = await createWorld({ empty: true });
  assert.match((await rejection(start({ env, tasks: { poll: () => {} } }))).message, /"poll" is taken/);
});

test('a subscriber inside a wrapper, which would never be queued, is refused', async () => {
  const { env } = await createWorld({ empty: true });
  const subscriber = onRunEnded(() => {});
  const timed = (payload, context) => subscriber(payload, context);
  assert.match((await rejection(start({ env, tasks: { timed } }))).message, /If timed wraps it, wrap the handler/);
});

test("a developer's task is handed the documented few", async () => {
  const w = await createWorld();
  const seen = [];
  await w.rows("select auto_oncall_queue.add_job('mine')");
  await w.drain({ mine: (_, context) => void seen.push(...Object.keys(context)) });
  assert.deepEqual(seen.sort(), ['clock', 'db', 'helpers', 'jira', 'log', 'policy', 'settings']);
});

test.run();
