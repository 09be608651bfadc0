// Long regular expressions, put together from parts that can be read.

/** Matches any one of these pieces. */
export function oneOf(...pieces: string[]): string {
  return `(?:${pieces.join('|')})`;
}

/** A list of technical names, separated by commas, as one group. The words of a language belong in lib/language. */
export function words(list: TemplateStringsArray): string {
  return oneOf(...String.raw(list).trim().split(/,\s+/));
}

/** A regular expression that ignores letter case, with such groups in it. */
export function pattern(source: TemplateStringsArray, ...groups: string[]): RegExp {
  return new RegExp(String.raw(source, ...groups), 'i');
}

/** Matches wherever one of them does, in any letter case. */
export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'i');
}

/**
 * Every match of a global pattern. `matchAll` would copy the pattern, and V8 may compile the copy anew at any time.
 * A pattern that is compiled after a process has reached 16 MB of machine code is not optimised, and is ten times as slow.
 */
export function matchesIn(text: string, global: RegExp): RegExpExecArray[] {
  if (!global.global) throw new TypeError(`${global} needs the g flag.`);
  const matches: RegExpExecArray[] = [];
  global.lastIndex = 0;
  for (let match = global.exec(text); match; match = global.exec(text)) {
    matches.push(match);
    if (match[0] === '') global.lastIndex++;
  }
  return matches;
}
