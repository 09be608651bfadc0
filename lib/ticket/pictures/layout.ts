// Puts a screenshot's words together by where they stand. The recogniser's own lines run across windows and columns.
import { plainText } from '../rich-text.js';

export interface Box {
  x0: number;
  x1: number;
  y0: number;
  y1: number;
}

export interface Word extends Box {
  text: string;
  /** Its least certain letter's, in percent. A clear letter has 99, and one below 96 is wrong every other time. */
  confidence: number;
}

/** The recogniser's result. */
export interface PictureText {
  width: number;
  height: number;
  lines: Word[][];
}

/** A line of one window, with any lines that it wraps into. */
export interface Passage extends Box {
  words: Word[];
  /** The height of its type. All distances are measured in this. */
  size: number;
}

/** Words that are this far apart belong to different windows or columns. */
const GAP = 1.8;
/** A short word that was read with less confidence is an icon, or a window's edge. */
const NOISE_BELOW = 94;

/** Zeros look like letters, and "l" like "I". */
function respelt(text: string): string {
  const hex = /(?<![a-z\d])[0Oo@®][xX×]([\dA-Fa-fOo@®lI]{8})(?![a-z\d])/g;
  return plainText(text)
    .replace(/\.d[lI]{2}\b/, '.dll')
    .replace(hex, (_, digits: string) => `0x${digits.replace(/[Oo@®]/g, '0').replace(/[lI]/g, '1')}`);
}

function passageOf(words: Word[]): Passage {
  const least = (edge: keyof Box): number => Math.min(...words.map((word) => word[edge]));
  const most = (edge: keyof Box): number => Math.max(...words.map((word) => word[edge]));
  const heights = words.map(({ y0, y1 }) => y1 - y0).sort((a, b) => a - b);
  return {
    words,
    x0: least('x0'),
    x1: most('x1'),
    y0: least('y0'),
    y1: most('y1'),
    size: heights[heights.length >> 1] ?? 1,
  };
}

function splitAtGaps(line: Word[]): Passage[] {
  const words = line.filter(({ text, confidence }) => text.length > 3 || confidence >= NOISE_BELOW);
  const { size } = passageOf(words);
  const parts: Word[][] = [];
  for (const [at, word] of words.entries()) {
    if (word.x0 - (words[at - 1]?.x1 ?? -Infinity) > GAP * size) parts.push([]);
    parts.at(-1)?.push({ ...word, text: respelt(word.text) });
  }
  return parts.map(passageOf);
}

/** Whether `lower` begins within `distance` below `upper`, with the same left edge or the same middle. */
export function isBelow(lower: Passage, upper: Passage, distance: number): boolean {
  const size = Math.max(upper.size, lower.size);
  const offset = Math.min(Math.abs(lower.x0 - upper.x0), Math.abs(lower.x0 + lower.x1 - upper.x0 - upper.x1) / 2);
  return offset <= size && lower.y0 > upper.y1 - size / 2 && lower.y0 - upper.y1 <= distance * size;
}

function wrapsInto(upper: Passage, lower: Passage): boolean {
  // The next line begins with a small word, or closes a bracket.
  const goesOn =
    !/[.!?:]$/.test(upper.words.at(-1)?.text ?? '') &&
    /^(?:\p{Ll}[\p{L}'’-]*[.,!]?|\S+\)\.?)$/u.test(lower.words[0]?.text ?? '');
  // A terminal's lines begin with a small letter too, and often alike.
  const isFull =
    upper.words.length >= 4 && upper.x1 > lower.x1 - 8 * lower.size && upper.words[0]?.text !== lower.words[0]?.text;
  return goesOn && isFull && isBelow(lower, upper, 1);
}

/** From the top down. */
export function passagesIn({ lines }: PictureText): Passage[] {
  const passages: Passage[] = [];
  for (const line of lines.flatMap(splitAtGaps).sort((a, b) => a.y0 - b.y0)) {
    const at = passages.findLastIndex((upper) => wrapsInto(upper, line));
    if (at < 0) passages.push(line);
    else passages[at] = passageOf([...(passages[at]?.words ?? []), ...line.words]);
  }
  return passages;
}
