// Checks that every name in a policy file refers to something: a channel, a schedule, a scenario or a built-in rule.
import { fold } from '../support/text.js';
import { enabledPartOf, findNamed } from './merge.js';
import { GENERAL, type Policy, type WrittenPolicy } from './schema.js';
import { quoteIfPlain } from './values.js';

type Path = (string | number)[];

interface Problem {
  /** The place in the file. The message is printed after the last key of this path. */
  path: Path;
  message: string;
}

const foldedNames = (list: { name: string }[]): string[] => list.map(({ name }) => fold(name));

function* checkDisable({ disable = [] }: WrittenPolicy, base?: Policy): Generator<Problem> {
  if (disable.length === 0) return;
  if (!base)
    return yield { path: ['disable'], message: 'switches off built-in rules, and so needs "extends: builtin"' };
  const known = ['ignore', 'qa', ...foldedNames([...base.flags, ...base.scenarios])];
  for (const [index, name] of disable.entries()) {
    if (known.includes(fold(name))) continue;
    yield { path: ['disable', index], message: `"${name}" is not built in; there are: ${known.join(', ')}` };
  }
}

/** `qa` or a scenario may go without a `match` only if a built-in one supplies it. */
function* checkMatches(written: WrittenPolicy, base?: Policy): Generator<Problem> {
  const enabled = base && enabledPartOf(base, written);
  if (written.qa && !written.qa.match && !enabled?.qa) {
    yield { path: ['qa', 'match'], message: base ? 'is missing, and the built-in qa is disabled' : 'is missing' };
  }
  for (const [index, { name, match }] of (written.scenarios ?? []).entries()) {
    if (match || fold(name) === GENERAL || findNamed(enabled?.scenarios ?? [], name)) continue;
    const path = ['scenarios', index];
    if (!base) yield { path, message: `needs a match; only "${GENERAL}" may go without` };
    else if (findNamed(base.scenarios, name))
      yield { path, message: `"${name}" needs a match, as the built-in one is disabled` };
    else {
      const known = foldedNames(base.scenarios).join(', ');
      yield { path, message: `"${name}" needs a match, or the name of a built-in scenario: ${known}` };
    }
  }
}

function* checkServices(written: WrittenPolicy): Generator<Problem> {
  function* mustBeIn(section: 'channels' | 'schedules', path: Path, used: string[] | string = []): Generator<Problem> {
    // A section with mistakes of its own was not turned into a Map, so its names are unknown.
    if (!(written[section] instanceof Map)) return;
    const known = [...written[section].keys()];
    for (const name of [used].flat().filter((one) => !known.includes(one))) {
      yield { path, message: `${quoteIfPlain(name)} is not among the ${section} (${known.join(', ') || 'none'})` };
    }
  }
  const { flags, scenarios, bursts, l1 } = written;
  for (const [index, { notify }] of flags.entries()) yield* mustBeIn('channels', ['flags', index, 'notify'], notify);
  for (const [index, { notify, escalate }] of (scenarios ?? []).entries()) {
    yield* mustBeIn('channels', ['scenarios', index, 'notify'], notify);
    yield* mustBeIn('schedules', ['scenarios', index, 'escalate', 'schedule'], escalate?.schedule);
  }
  yield* mustBeIn('channels', ['bursts', 'notify'], bursts?.notify);
  yield* mustBeIn('schedules', ['l1', 'schedule'], l1?.schedule);
}

function* checkDuplicates(written: WrittenPolicy): Generator<Problem> {
  for (const section of ['scenarios', 'sources'] as const) {
    const names = foldedNames(written[section] ?? []);
    for (const [index, name] of names.entries()) {
      if (names.indexOf(name) < index) yield { path: [section, index, 'name'], message: `"${name}" is used twice` };
    }
  }
}

/** Checks the scenarios that `coverage` and the sources name. */
function* checkScenarioNames(written: WrittenPolicy, base?: Policy): Generator<Problem> {
  const inherited = base ? enabledPartOf(base, written).scenarios : [];
  const known = [...new Set([...foldedNames([...(written.scenarios ?? []), ...inherited]), GENERAL])];
  function* mustBeScenarios(path: Path, used: string[] = []): Generator<Problem> {
    for (const [index, name] of used.entries()) {
      if (known.includes(fold(name))) continue;
      const cause = findNamed(base?.scenarios ?? [], name) ? 'is disabled' : 'is no scenario';
      yield { path: [...path, index], message: `"${name}" ${cause}; there are: ${known.join(', ')}` };
    }
  }
  yield* mustBeScenarios(['coverage'], written.coverage);
  for (const [index, { scenarios }] of (written.sources ?? []).entries())
    yield* mustBeScenarios(['sources', index, 'scenarios'], scenarios);
}

/** `base` is the policy that the file extends, if any. */
export function* checkReferences(written: WrittenPolicy, base?: Policy): Generator<Problem> {
  yield* checkDisable(written, base);
  yield* checkMatches(written, base);
  yield* checkServices(written);
  yield* checkDuplicates(written);
  yield* checkScenarioNames(written, base);
}
