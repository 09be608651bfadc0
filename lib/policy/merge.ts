// Makes the policy in force from a file and the built-in policy that it may extend.
import { fold } from '../support/text.js';
import type { Policy, Scenario, WrittenPolicy, WrittenScenario } from './schema.js';

interface Named {
  name: string;
}

export function findNamed<T extends Named>(list: T[], name: string): T | undefined {
  return list.find((one) => fold(one.name) === fold(name));
}

/** The built-in policy, less what the file's `disable` lists. */
export function enabledPartOf(base: Policy, { disable = [] }: WrittenPolicy): Policy {
  const isEnabled = (name: string): boolean => !disable.map(fold).includes(fold(name));
  return {
    ...base,
    ignore: isEnabled('ignore') ? base.ignore : undefined,
    qa: isEnabled('qa') ? base.qa : undefined,
    flags: base.flags.filter(({ name }) => isEnabled(name)),
    scenarios: base.scenarios.filter(({ name }) => isEnabled(name)),
  };
}

/**
 * The file's scenarios come first, and each replaces a built-in one of its name. An entry without a `match` only sets
 * keys of the built-in one, which keeps its place: a runbook for "email" must not take phishing mails from "security".
 */
function mergeScenarios(written: WrittenScenario[], builtIn: Scenario[]): Scenario[] {
  const own = written.filter(({ name, match }) => match || !findNamed(builtIn, name));
  return [
    ...own.map((scenario) => ({ steps: [], needs: [], ...scenario })),
    ...builtIn
      .filter(({ name }) => !findNamed(own, name))
      .map((scenario) => ({
        ...scenario,
        ...findNamed(written, scenario.name),
        name: scenario.name,
        isInherited: true,
      })),
  ];
}

function ownRulesOf({ ignore, qa, flags, scenarios }: WrittenPolicy): Policy['ownRules'] {
  const lists = [{ name: 'ignore', match: ignore }, { name: 'qa', match: qa?.match }, ...flags, ...(scenarios ?? [])];
  return lists.flatMap(({ name, match }) => (match ? { name, match } : []));
}

/** `written` must have passed `checkReferences`. Without a `base`, this only adds the defaults. */
export function mergePolicy(written: WrittenPolicy, base?: Policy): Policy {
  const { extends: _extends, disable: _disable, ignore = [], qa, flags, scenarios, ...settings } = written;
  const builtIn = base && enabledPartOf(base, written);
  return {
    whenEmpty: 'write',
    sources: [],
    ...builtIn,
    ...settings,
    ignore: [...ignore, ...(builtIn?.ignore ?? [])],
    qa: qa ? { action: qa.action, match: qa.match ?? builtIn?.qa?.match ?? [] } : builtIn?.qa,
    flags: [...flags, ...(builtIn?.flags ?? []).filter(({ name }) => !findNamed(flags, name))],
    scenarios: mergeScenarios(scenarios ?? [], builtIn?.scenarios ?? []),
    ownRules: ownRulesOf(written),
  };
}
