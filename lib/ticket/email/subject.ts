// What a mail's subject says of the mail, and when it says nothing any more.
import { anyText, exactPattern, wordPattern } from '../../language/match.js';
import { pattern } from '../patterns.js';

const FORWARD = exactPattern(({ mail }) => mail.forwardPrefix);
const REPLY = exactPattern(({ mail }) => mail.replyPrefix);
const KNOWN_PREFIX = anyText(({ mail }) => [...mail.forwardPrefix, ...mail.replyPrefix, ...mail.externalTag]);
/** Such as "RE:" and "EXTERNAL:", or any tag in brackets. */
const PREFIX = pattern`^\s*(?:[[【][^\]】]{0,20}[\]】]|\*{0,3}(${KNOWN_PREFIX})(?:\*{1,3}:?|(?:\[\d\])? ?[:：]))`;

const NEW_MATTER = wordPattern(({ mail }) => mail.newMatter);
const STILL_BROKEN = wordPattern(({ support }) => support.stillBroken);
/** A writer who changes the subject says so early. */
const OPENING = 200;

/** "RE: FW: FW: stock" is a reply, and has been forwarded twice. `rest` is "stock". */
export function prefixesOf(subject: string): { isReply: boolean; forwards: number; rest: string } {
  const prefixes: string[] = [];
  let rest = subject;
  for (let found = PREFIX.exec(rest); found; found = PREFIX.exec(rest)) {
    if (found[1]) prefixes.push(found[1]);
    rest = rest.slice(found[0].length);
  }
  const forwards = prefixes.filter((prefix) => FORWARD.test(prefix)).length;
  const isReply = REPLY.test(prefixes.find((prefix) => REPLY.test(prefix) || FORWARD.test(prefix)) ?? '');
  return { isReply, forwards, rest: rest.trim() };
}

/** What a message goes on to say after "that is solved" or "another question". */
export function newMatterIn(message: string): string | undefined {
  const found = NEW_MATTER.exec(message.slice(0, OPENING));
  const rest = found ? message.slice(found.index + found[0].length).replace(/^[\s\p{P}]+/u, '') : '';
  const isBack = STILL_BROKEN.test(rest.slice(0, OPENING));
  return /\S+\s+\S+\s+\S/.test(rest.slice(0, OPENING)) && !isBack ? rest : undefined;
}
