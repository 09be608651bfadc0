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

/** `matchAll` copies its pattern first, which takes longer than finding that most texts have no match. */
export function matchesIn(text: string, global: RegExp): RegExpExecArray[] {
  return text.search(global) < 0 ? [] : [...text.matchAll(global)];
}
