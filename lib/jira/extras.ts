// The parts of a ticket that take more requests: its forms, logs and documents. Failing to read one never blocks a note.

import { textOfEnds } from '../files/ends.js';
import { kindOf } from '../files/kinds.js';
import { MAX_FILE_BYTES, readDocument, Unreadable } from '../files/reader.js';
import { SECOND } from '../support/clock.js';
import { messageOf } from '../support/errors.js';
import type { Logger } from '../support/log.js';
import { withTimeLimit } from '../support/time-limit.js';
import { plainText } from '../ticket/rich-text.js';
import type { Attachment, Ticket, TicketFile } from '../ticket/ticket.js';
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

function hasText(file: Attachment): boolean {
  const kind = kindOf(file);
  return (
    file.size > 0 && (kind === 'text' || (kind !== undefined && kind !== 'picture' && file.size <= MAX_FILE_BYTES))
  );
}

/** Has no text if the file is at fault. Throws if another try may do better. */
async function readFile({ jira, log }: ExtrasDeps, file: Attachment, signal: AbortSignal): Promise<TicketFile> {
  const { id, name } = file;
  const kind = kindOf(file);
  try {
    const text =
      kind && kind !== 'text' && kind !== 'picture'
        ? await readDocument(kind, await jira.fileBytes(file, signal), signal)
        : textOfEnds(await jira.fileEnds(file, signal));
    return { name, text: text && plainText(text), ...((kind === 'eml' || kind === 'msg') && { isMail: true }) };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    log.warn(`Attachment ${id} is not read: ${error.message}.`);
    return { name };
  }
}

/** Adds the ticket's form answers, and the text of its newest files. Returns the same object if it has neither. */
export async function withExtras(deps: ExtrasDeps, ticket: Ticket): Promise<Ticket> {
  const toRead = ticket.attachments.filter(hasText).slice(-MAX_FILES);
  const reading = ticket.attachments.map((file) =>
    // A file's name may contain anything, so its id is logged instead.
    toRead.includes(file)
      ? orFailed(deps.log, `attachment ${file.id}`, (signal) => readFile(deps, file, signal))
      : undefined,
  );
  const [withAnswers, read] = await Promise.all([withForms(deps, ticket), Promise.all(reading)]);
  if (toRead.length === 0) return withAnswers;
  const files = ticket.attachments.map(({ name }, index) => (read[index] !== FAILED && read[index]) || { name });
  return { ...withAnswers, files, lacksExtras: withAnswers.lacksExtras || read.includes(FAILED) };
}
