// Which of a ticket's pictures are read, and how they become a part of it.
import { kindOf } from '../files/kinds.js';
import { MAX_FILE_BYTES, readPicture, Unreadable } from '../files/reader.js';
import { SECOND } from '../support/clock.js';
import { messageOf } from '../support/errors.js';
import type { Logger } from '../support/log.js';
import { withTimeLimit } from '../support/time-limit.js';
import { pictureOf } from '../ticket/pictures/picture.js';
import type { Attachment, Picture, Ticket } from '../ticket/ticket.js';
import type { Jira } from './client.js';

const MAX_PICTURES = 3;
/** A signature has many icons, and they are told from screenshots only by reading them. */
const MAX_TRIED = 12;
const DOWNLOAD_WITHIN = 30 * SECOND;
/** A small picture whose name ends so is not even downloaded. "logon.png" and "icon missing.png" are screenshots. */
const ICON = {
  name: /(?<![a-z])(?:logo|icon|signature?|banner|facebook|linkedin|twitter|instagram|youtube)[\W_\d]*\.\w+$/i,
  bytes: 20_000,
};

/** `unreadable` is the picture's own fault, and `unavailable` may pass: its download failed, or the time ran out. */
export type PictureResult = Picture | 'unreadable' | 'unavailable';
/** By attachment id. */
export type Pictures = Map<string, PictureResult>;

const isPicture = (file: Attachment): boolean => kindOf(file) === 'picture';
const isNamedAsIcon = (file: Attachment): boolean =>
  isPicture(file) && ICON.name.test(file.name) && file.size < ICON.bytes;
const isLogo = (result?: PictureResult): boolean => typeof result === 'object' && result.isLogo === true;

/** The pictures that may have to be read, newest first. */
export function candidatesOf({ attachments }: Pick<Ticket, 'attachments'>): Attachment[] {
  const fits = ({ size }: Attachment): boolean => size > 0 && size <= MAX_FILE_BYTES;
  return attachments
    .filter((file) => isPicture(file) && fits(file) && !isNamedAsIcon(file))
    .slice(-MAX_TRIED)
    .reverse();
}

/** The newest pictures that are not known to be logos. */
function wanted(candidates: Attachment[], known: Pictures): Attachment[] {
  return candidates.filter(({ id }) => !isLogo(known.get(id))).slice(0, MAX_PICTURES);
}

export function nextUnread(candidates: Attachment[], known: Pictures): Attachment | undefined {
  return wanted(candidates, known).find(({ id }) => !known.has(id));
}

/** Returns `known` with the pictures that were still to be read. Throws only if `stopping` fires. */
export async function readPictures(
  { jira, log }: { jira: Jira; log: Logger },
  candidates: Attachment[],
  known: Pictures = new Map(),
  stopping?: AbortSignal,
): Promise<Pictures> {
  const read = async (file: Attachment): Promise<PictureResult> => {
    try {
      const bytes = await withTimeLimit(DOWNLOAD_WITHIN, (signal) => jira.fileBytes(file, signal), stopping);
      return pictureOf(await readPicture(bytes, stopping));
    } catch (error) {
      stopping?.throwIfAborted();
      log.warn(`Attachment ${file.id} is not read: ${messageOf(error)}`);
      return error instanceof Unreadable ? 'unreadable' : 'unavailable';
    }
  };
  const all = new Map(known);
  for (let file = nextUnread(candidates, all); file; file = nextUnread(candidates, all))
    all.set(file.id, await read(file));
  return all;
}

/** Gives the pictures their text, and leaves out the logos. Returns the same object if the ticket has no picture. */
export function withPictures(ticket: Ticket, known?: Pictures): Ticket {
  if (!known || !ticket.attachments.some(isPicture)) return ticket;
  const shown = wanted(candidatesOf(ticket), known);
  const kept = ticket.attachments.flatMap((attachment, index) => {
    const result = known.get(attachment.id);
    if (isLogo(result) || isNamedAsIcon(attachment)) return [];
    const { name } = attachment;
    if (typeof result !== 'object' || !shown.includes(attachment))
      return { attachment, file: ticket.files[index] ?? { name } };
    const { text, ...picture } = result;
    return { attachment, file: { name, text, picture } };
  });
  const isMissing = shown.some(({ id }) => (known.get(id) ?? 'unavailable') === 'unavailable');
  return {
    ...ticket,
    attachments: kept.map(({ attachment }) => attachment),
    files: kept.map(({ file }) => file),
    lacksExtras: ticket.lacksExtras || isMissing,
  };
}
