// The wording by which staff tell of a cause or a repair.
import { wordPattern } from '../language/match.js';
import { anyOf } from './patterns.js';

export const EXPLAINS = wordPattern(({ support }) => support.explains);
/** A known word of repair. */
export const REPAIRED = wordPattern(({ support }) => support.repairs);
/** A known repair, or any other work that was done or advised. */
export const REPAIRS = anyOf(
  wordPattern(({ support }) => [...support.repairs, ...(support.actions ?? [])]),
  /[a-zà-ü] [>→] [a-zà-ü]/, // A path through a menu
);
