// Enough JQL for the queries that auto-oncall sends and the filters that people add to them.
import { Temporal } from 'temporal-polyfill';
import type { Issue } from './site.js';

export class JqlError extends Error {}

type Test = (issue: Issue) => boolean;

const TEXTS: Record<string, (issue: Issue) => (string | undefined)[]> = {
  project: (issue) => [issue.project],
  id: (issue) => [issue.id],
  key: (issue) => [issue.key],
  summary: (issue) => [issue.summary],
  issuetype: (issue) => [issue.issueType],
  priority: (issue) => [issue.priority],
  labels: (issue) => issue.labels,
  component: (issue) => issue.components,
  assignee: (issue) => [issue.assignee?.id],
  resolution: (issue) => [issue.resolution],
  'request type': (issue) => [issue.requestType],
};

const ORDERINGS: Record<string, (a: number, b: number) => boolean> = {
  '>=': (a, b) => a >= b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '<': (a, b) => a < b,
};

const RESERVED = /^(it|int|and|or|not|in|is|order|by|empty|[(),])$/i;

class Parser {
  private readonly tokens: string[];

  constructor(
    jql: string,
    private readonly timeZone: string,
  ) {
    this.tokens = jql.match(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[<>!]=|[^\s\p{L}\d_-]|[\p{L}\d_-]+/gu) ?? [];
  }

  query(): { test: Test; oldestFirst: boolean } {
    const test = this.anyOf();
    const rest = this.tokens.join(' ').toLowerCase();
    if (!/^(order by \w+( asc| desc)?( , \w+( asc| desc)?)*)?$/.test(rest))
      throw new JqlError(`Did not expect '${rest}'.`);
    return { test, oldestFirst: rest.startsWith('order by created asc') };
  }

  private take(word: string): boolean {
    return this.tokens[0]?.toLowerCase() === word && this.tokens.shift() !== undefined;
  }

  private expect(word: string): void {
    if (!this.take(word))
      throw new JqlError(`Expected '${word}' but got '${this.tokens[0] ?? 'the end of the query'}'.`);
  }

  private value(): string {
    const token = this.tokens.shift();
    if (token === undefined || RESERVED.test(token))
      throw new JqlError(`Expected a value but got '${token ?? 'the end of the query'}'.`);
    return (/^["']/.test(token) ? token.slice(1, -1).replace(/\\(.)/g, '$1') : token).toLowerCase();
  }

  private anyOf(): Test {
    const tests = [this.allOf()];
    while (this.take('or')) tests.push(this.allOf());
    return (issue) => tests.some((test) => test(issue));
  }

  private allOf(): Test {
    const tests = [this.clause()];
    while (this.take('and')) tests.push(this.clause());
    return (issue) => tests.every((test) => test(issue));
  }

  private clause(): Test {
    if (this.take('not')) {
      const test = this.clause();
      return (issue) => !test(issue);
    }
    if (this.take('(')) {
      const test = this.anyOf();
      this.expect(')');
      return test;
    }
    const field = this.value();
    return field === 'created' || field === 'updated' ? this.dateClause(field) : this.textClause(field);
  }

  private dateClause(field: 'created' | 'updated'): Test {
    const compare = ORDERINGS[this.tokens.shift() ?? ''];
    const literal = this.value();
    if (!compare || !/^\d{4}[/-]\d\d[/-]\d\d( \d\d:\d\d)?$/.test(literal))
      throw new JqlError(`Date value '${literal}' is invalid.`);
    // It is not known how Jira reads an hour that a clock change repeats. Use the later one, which can lose tickets.
    const time = Temporal.PlainDateTime.from(literal.replaceAll('/', '-')).toZonedDateTime(this.timeZone, {
      disambiguation: 'later',
    }).epochMilliseconds;
    return (issue) => compare(issue[field], time);
  }

  private textClause(field: string): Test {
    const read = TEXTS[field];
    if (!read) throw new JqlError(`Field '${field}' does not exist or you do not have permission to view it.`);
    const isSet: Test = (issue) => read(issue).some(Boolean);
    if (this.take('is')) {
      const wanted = this.take('not');
      this.expect('empty');
      return (issue) => isSet(issue) === wanted;
    }
    if (this.take('~')) {
      const words = this.value();
      return (issue) => read(issue).some((text) => text?.toLowerCase().includes(words));
    }
    const values = new Set<string | undefined>();
    let negated = this.take('!=');
    if (negated || this.take('=')) {
      values.add(this.value());
    } else {
      negated = this.take('not');
      this.expect('in');
      this.expect('(');
      do values.add(this.value());
      while (this.take(','));
      this.expect(')');
    }
    const has: Test = (issue) => read(issue).some((text) => values.has(text?.toLowerCase()));
    return negated ? (issue) => isSet(issue) && !has(issue) : has;
  }
}

/** Date literals are read in `timeZone`, the account's. */
export function parseJql(jql: string, timeZone: string): { test: Test; oldestFirst: boolean } {
  return new Parser(jql, timeZone).query();
}
