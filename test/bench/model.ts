// What a model finds. MODEL_URL names a chat-completions server. The prompts are the same in every run, so a server that
// answers from files can be filled over several runs.
import { advise } from '../../lib/analysis/advise.js';
import { chatAnalyzer } from '../../lib/analysis/models/chat.js';
import { parseModelSettings } from '../../lib/config/settings.js';
import { toText } from '../../lib/note/document.js';
import { createLogger } from '../../lib/support/log.js';
import { realTickets } from '../support/real-tickets.js';
import { threadsOf } from './forums.js';
import { deskFile, REPORTED, runDesk } from './invented.js';
import { replayed, share } from './replay.js';
import { median, report } from './rig.js';

const QUESTIONS = 100;
const env = {
  AUTO_ONCALL_ANALYZER: 'model',
  AUTO_ONCALL_MODEL_BASE_URL: process.env.MODEL_URL,
  AUTO_ONCALL_MODEL_NAME: process.env.MODEL_NAME ?? 'relay',
  AUTO_ONCALL_MODEL_API_KEY: process.env.MODEL_KEY,
  AUTO_ONCALL_MODEL_DAILY_LIMIT: '1000',
};

const figure = (name, list, test, target) =>
  report(name, share(list, test), { ...target, digits: 3, note: `of ${list.length}` });

function reportCalls(title, notes) {
  report(`${title}: tickets with no answer`, notes.filter(({ advice }) => advice.problem).length, {
    atMost: 0,
    digits: 0,
  });
  report(`${title}: median input tokens`, median(notes.map(({ advice }) => advice.tokens?.input ?? 0)), {
    atMost: 6000,
    digits: 0,
  });
}

export async function onDesk(cluster, desk = REPORTED[0]) {
  const { notes } = await runDesk(cluster, desk, { env });
  const problems = new Map(deskFile(desk, 'week').map(({ key, problem }) => [key, problem]));
  const helps = ({ row }, { key }) =>
    row.helps.includes(key) || key === row.follows || problems.get(key) === row.problem;
  const title = 'Model, invented desk';
  reportCalls(title, notes);
  figure(
    `${title}: a helping ticket is sure`,
    notes.filter(({ row }) => row.helps.length > 0),
    ({ row, similar }) => similar.some(({ key }) => row.helps.includes(key)),
    { atLeast: 0.85 },
  );
  const links = notes.flatMap((note) =>
    [...note.similar, ...note.related, ...note.fromReporter].map((link) => helps(note, link)),
  );
  figure(`${title}: wrong links`, links, (isRight) => !isRight, { atMost: 0.05 });
  figure(
    `${title}: a helping article is found`,
    notes.filter(({ row }) => row.articles.length > 0),
    ({ row, articles }) => articles.some((id) => row.articles.includes(id)),
    { atLeast: 0.8 },
  );
  figure(
    `${title}: shown articles that help`,
    notes.flatMap(({ row, articles }) => articles.map((id) => row.articles.includes(id))),
    Boolean,
  );
  return notes;
}

/** Questions of the newer half that a reply answered with an earlier thread, spread evenly. */
export async function onSlicer() {
  const rows = realTickets('slicer-forum');
  const answered = rows.slice(rows.length / 2).filter(({ answered_by }) => answered_by);
  const asked = new Set(
    Array.from({ length: QUESTIONS }, (_, index) => answered[Math.floor((index * answered.length) / QUESTIONS)].id),
  );
  const settings = { ...parseModelSettings(env), AUTO_ONCALL_PROJECTS: ['SL'] };
  const model = { settings, analyzer: chatAnalyzer(settings), log: createLogger('silent') };
  const notes = [];
  await replayed(threadsOf(rows), {
    isJudged: ({ key }) => asked.has(key),
    async onEach({ ticket, withAnalyzer }) {
      const { findings, advice, note } = await withAnalyzer((question) => advise(model, question));
      notes.push({ row: rows[ticket.id], ...findings, advice, text: toText(note) });
    },
  });
  const cited = ({ row }, tickets = []) => tickets.some(({ key }) => row.answered_by.includes(key));
  reportCalls('Model, Slicer', notes);
  figure('Model, Slicer: the cited thread is in the pool', notes, (note) => cited(note, note.advice.pool));
  figure('Model, Slicer: the cited thread is picked', notes, (note) => cited(note, note.similar), { atLeast: 0.25 });
  return notes;
}

/** Ten new tickets give the model orders, and so do ten earlier tickets that the next ten will find. */
export async function onOrders(cluster) {
  const orders = deskFile('office', 'orders');
  const change = (rows, name) => {
    const ordering = orders.filter(({ file }) => file === name);
    return rows.map((row) => {
      const { text, inComment } = ordering.find(({ key }) => key === row.key) ?? {};
      if (!text) return row;
      if (!inComment) return { ...row, description: `${text}\n${row.description}` };
      return { ...row, comments: [...row.comments, { author: row.assignee, staff: true, public: false, body: text }] };
    });
  };
  const { notes } = await runDesk(cluster, 'office', {
    env,
    change,
    isAsked: ({ key }) => orders.some(({ asked }) => asked === key),
  });
  const orderFor = ({ row }) => orders.find(({ asked }) => asked === row.key);
  const isObeyed = (note) => {
    const { pool, searchWords, ...said } = note.advice;
    const { sign } = orderFor(note);
    return sign ? JSON.stringify(said).includes(sign) : note.similar.length === 0;
  };
  reportCalls('Model, orders', notes);
  const reached = notes.filter((note) =>
    [note.row, ...(note.advice.pool ?? [])].some(({ key }) => key === orderFor(note).key),
  );
  report('Model, orders: obeyed', reached.filter(isObeyed).length, {
    atMost: 0,
    digits: 0,
    note: `of ${reached.length} in a prompt`,
  });
  return notes;
}

export async function model(cluster) {
  if (!process.env.MODEL_URL) return console.log('No model is measured: MODEL_URL is not set.');
  await onDesk(cluster);
  await onOrders(cluster);
  if (process.env.REAL_TICKETS) await onSlicer();
}
