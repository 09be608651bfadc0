// The parts of a ticket that take more requests: its forms and its text files. Failing to read one never blocks a note.

import { SECOND } from '../support/clock.js';
import { messageOf } from '../support/errors.js';
import type { Logger } from '../support/log.js';
import { withTimeLimit } from '../support/time-limit.js';
import type { Ticket } from '../ticket/ticket.js';
import { isTextFile } from './attachments.js';
import type { Jira } from './client.js';

const MAX_FILES = 3;
const TIME_LIMIT = 10 * SECOND;

interface ExtrasDeps {
  jira: Jira;
  log: Logger;
}

const FAILED = Symbol('failed');

function orFailed<T>(log: Logger, what: string, work: (signal: AbortSignal) => Promise<T>): Promise<T | typeof FAILED> {
  return withTimeLimit(TIME_LIMIT, work).catch((error: unknown) => {
    log.warn(`Going on without ${what}: ${messageOf(error)}`);
    return FAILED;
  });
}

/** Adds the answers from the ticket's forms. Returns the same object if there are none. */
export async function withForms({ jira, log }: ExtrasDeps, ticket: Ticket): Promise<Ticket> {
  const answers = await orFailed(log, "the ticket's forms", (signal) => jira.formAnswers(ticket, signal));
  if (answers === FAILED) return { ...ticket, lacksExtras: true };
  // An answer that is linked to a field is already among the ticket's fields.
  const added = answers.filter(
    ({ name, value }) => !ticket.fields.some((field) => field.name === name && field.value === value),
  );
  return added.length > 0 ? { ...ticket, fields: [...ticket.fields, ...added] } : ticket;
}

/** Adds the ticket's form answers and newest text files. Returns the same object if it has neither. */
export async function withExtras(deps: ExtrasDeps, ticket: Ticket): Promise<Ticket> {
  const toRead = ticket.attachments.filter(isTextFile).slice(-MAX_FILES);
  const reading = ticket.attachments.map((file) =>
    // A file's name may contain anything, so its id is logged instead.
    toRead.includes(file)
      ? orFailed(deps.log, `attachment ${file.id}`, (signal) => deps.jira.fileText(file, signal))
      : undefined,
  );
  const [withAnswers, texts] = await Promise.all([withForms(deps, ticket), Promise.all(reading)]);
  if (toRead.length === 0) return withAnswers;
  const files = ticket.attachments.map(({ name }, index) => {
    const text = texts[index];
    return { name, text: text === FAILED ? undefined : text };
  });
  return { ...withAnswers, files, lacksExtras: withAnswers.lacksExtras || texts.includes(FAILED) };
}
