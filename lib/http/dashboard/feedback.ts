// The forms with which a lead marks and corrects a note, and their routes.
import { Hono, type MiddlewareHandler } from 'hono';
import { html } from 'hono/html';
import { z } from 'zod';
import type { Context } from '../../app/context.js';
import { LINE_NAMES, type Line } from '../../feedback/lines.js';
import type { Explanation } from '../../inspect/explain/explain.js';
import { markNote, nameWhatHelps, strikeLine, undoCorrection } from '../../jobs/correct.js';
import { LABELS, MARKS, type Mark } from '../../note/feedback.js';
import { UsageError } from '../../support/errors.js';
import { clean } from '../../support/text.js';
import type { Html } from './layout.js';
import { noteHtml } from './parts.js';
import { fromOwnForm, safeRedirectPath } from './sign-in.js';

export const MARK_NAMES: Record<Mark, string> = { helpful: 'Helpful', useless: 'Useless', wrong: 'Wrong' };

export interface FormFields {
  issueId: string;
  formKey: string;
  /** The page to show afterwards. */
  from: string;
}

export function form(action: '/feedback' | '/corrections', fields: FormFields, content: Html): Html {
  const hidden = Object.entries(fields).map(
    ([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`,
  );
  return html`<form class="marks" action="${action}" method="post">${hidden}${content}</form>`;
}

const hasNote = ({ noteState, isShadow }: Explanation): boolean => isShadow || noteState !== 'none';

/** Pressing the current mark takes it back. A ticket with no note can only be marked as having needed none. */
export function markForm(fields: FormFields, explanation: Explanation): Html {
  const mark = explanation.dashboardMark;
  const names = hasNote(explanation) ? MARK_NAMES : { helpful: 'It needed no note' };
  const buttons = Object.entries(names).map(
    ([one, name]) =>
      html`<button name="mark" value="${one === mark ? '' : one}" aria-pressed="${String(one === mark)}" class="${one}">${name}</button>`,
  );
  return form('/feedback', fields, html`${buttons}`);
}

function nameOf({ kind, target, title }: Line): string {
  return LINE_NAMES[kind] + (target === kind ? '' : `: ${title ?? target}`);
}

export function correctionsCard(fields: FormFields, { lines, corrections }: Explanation): Html {
  const row = (text: string, action: string, label: string, target: string): Html =>
    html`<li><span>${text}</span><button name="${action}" value="${target}" aria-label="${label} ${text}">${label}</button></li>`;
  const made = corrections.map(({ kind, line, target, title }) =>
    row(
      kind === 'named' ? `Would have helped: ${title ?? target}` : `Struck: ${nameOf({ kind: line, target, title })}`,
      'undo',
      'Undo',
      target,
    ),
  );
  const strikable = lines
    .filter((line) => !corrections.some(({ target }) => target === line.target))
    .map((line) => row(nameOf(line), 'strike', 'Strike', line.target));
  const naming = html`<label for="helps">The ticket or article that would have helped</label>
    <input id="helps" name="helps" required maxlength="1000" placeholder="Key, address or title" autocomplete="off"><button>Name it</button>`;
  return html`<section class="card corrections">
    <h2>Correct it</h2>
    ${made.length + strikable.length > 0 && form('/corrections', fields, html`<ul>${strikable}${made}</ul>`)}
    ${form('/corrections', fields, naming)}
    <p class="muted">A note is made again within moments, in Jira too if it was sent. Notes on similar tickets learn from it.</p>
  </section>`;
}

function noteTitle(explanation: Explanation): string {
  const { isShadow, noteState } = explanation;
  if (!hasNote(explanation)) return 'No note';
  if (isShadow)
    return noteState === 'there' ? 'Shadow note, not sent: Jira has an earlier one' : 'Shadow note, not sent';
  return noteState === 'there' ? 'Internal note, sent to Jira' : 'The note as it was written';
}

const NOT_SHOWN =
  'It is not shown here: it has expired, or it is on or names a ticket that is restricted or forgotten.';

/** The note, with its label and what feedback did to it. */
export function noteCard(explanation: Explanation, controls?: Html): Html {
  const { document, mark, lessons, answer } = explanation;
  return html`<section class="card">
    <div class="heading"><h2>${noteTitle(explanation)}</h2>${controls}</div>
    ${document ? noteHtml(document) : html`<p>${hasNote(explanation) ? NOT_SHOWN : answer}</p>`}
    ${document && html`<p class="muted">${mark ? `Labelled ${LABELS[mark]} in Jira.` : 'Not labelled in Jira.'}</p>`}
    ${lessons.map((lesson) => html`<p class="muted">${lesson}</p>`)}
  </section>`;
}

const text = z.string().max(1000).transform(clean).optional();
const formSchema = z.object({
  issueId: z.string().regex(/^\d{1,18}$/),
  from: z.string().default('/').transform(safeRedirectPath),
});
const markSchema = formSchema.extend({ mark: z.enum([...MARKS, '']) });
const correctionSchema = formSchema.extend({ strike: text, undo: text, helps: text });

export function feedbackRoutes(context: Context, isSignedIn: MiddlewareHandler): Hono<{ Variables: { from: string } }> {
  return new Hono<{ Variables: { from: string } }>()
    .post('/feedback', isSignedIn, fromOwnForm(context), async (c) => {
      const { data } = markSchema.safeParse(await c.req.parseBody());
      if (!data) throw new UsageError('A mark is "helpful", "useless" or "wrong", and names a ticket.');
      await markNote(context, data.issueId, data.mark || undefined);
      return c.redirect(data.from, 303);
    })
    .post('/corrections', isSignedIn, fromOwnForm(context), async (c) => {
      const { data } = correctionSchema.safeParse(await c.req.parseBody());
      if (!data) throw new UsageError('A correction names a ticket, and has 1,000 characters at most.');
      c.set('from', data.from);
      const deps = { ...context, policy: context.policyFile.current(), jira: context.jira.for('urgent') };
      if (data.strike) await strikeLine(deps, data.issueId, data.strike);
      else if (data.undo) await undoCorrection(deps, data.issueId, data.undo);
      else await nameWhatHelps(deps, data.issueId, data.helps ?? '');
      return c.redirect(data.from, 303);
    });
}
