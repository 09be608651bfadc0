// The parts of a ticket that take more requests: its forms and its text files. None of them holds a note back.
import { SECOND } from '../support/clock.js';
import { messageOf } from '../support/errors.js';
import type { Logger } from '../support/log.js';
import type { Ticket } from '../ticket/ticket.js';
import { isTextFile } from './attachments.js';
import type { Jira } from './client.js';

const MAX_FILES = 3;
const TIME_LIMIT = 10 * SECOND;

interface ExtrasDeps {
  jira: Jira;
  log: Logger;
}

/** Gives `fallback` if the work fails or takes too long. */
async function orWithout<T>(
  log: Logger,
  what: string,
  fallback: T,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(new Error(`no answer in ${TIME_LIMIT / SECOND} s`)), TIME_LIMIT);
  try {
    return await work(controller.signal);
  } catch (error) {
    log.warn(`Going on without ${what}. ${messageOf(error)}`);
    return fallback;
  } finally {
    clearTimeout(timer);
  }
}

/** The very same ticket if it has no forms. */
export async function withForms({ jira, log }: ExtrasDeps, ticket: Ticket): Promise<Ticket> {
  const answers = await orWithout(log, "the ticket's forms", [], (signal) => jira.formAnswers(ticket, signal));
  // An answer that is linked to a field comes twice.
  const added = answers.filter(
    ({ name, value }) => !ticket.fields.some((field) => field.name === name && field.value === value),
  );
  return added.length > 0 ? { ...ticket, fields: [...ticket.fields, ...added] } : ticket;
}

/** With its forms and its newest text files. The very same ticket if it has neither. */
export async function withExtras(deps: ExtrasDeps, ticket: Ticket): Promise<Ticket> {
  const toRead = ticket.attachments.filter(isTextFile).slice(-MAX_FILES);
  const reading = ticket.attachments.map(async (file) => ({
    name: file.name,
    // A file's name may be anything, so the log has its id.
    text: toRead.includes(file)
      ? await orWithout(deps.log, `attachment ${file.id}`, undefined, (signal) => deps.jira.fileText(file, signal))
      : undefined,
  }));
  const [withAnswers, files] = await Promise.all([withForms(deps, ticket), Promise.all(reading)]);
  return toRead.length > 0 ? { ...withAnswers, files } : withAnswers;
}
