// The wording by which staff tell of a cause or a repair.
import { wordPattern } from '../language/match.js';

export const EXPLAINS = wordPattern(({ support }) => support.explains);
/** A known word of repair: "restarted", "expired". */
export const KNOWN_REPAIR = wordPattern(({ support }) => support.repairs);
/** A known repair, or any other work that was done or advised. */
export const ANY_WORK = wordPattern(({ support }) => [...support.repairs, ...(support.actions ?? [])]);
/** "Settings > Accounts". */
export const MENU_PATH = /\p{L} [>→] \p{Lu}/u;
/** "Try", "switch". */
export const SUGGESTS = wordPattern(({ support }) => support.suggests);
/** An item of a list. */
export const STEP = /^(?:[-*•]|\d+[.)]) /;
