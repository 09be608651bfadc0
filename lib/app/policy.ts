import { parsePolicy } from '../policy/parse.js';
import type { Policy } from '../policy/schema.js';
import { type SecretReader, withSecrets } from '../policy/services.js';
import { requestOf } from '../policy/sources.js';
import { messageOf, UsageError } from '../support/errors.js';
import { packagePath, readText } from '../support/files.js';
import type { Logger } from '../support/log.js';

const BUILT_IN_POLICY = packagePath('assets/policy.yaml');

const readPolicy = (path: string): string => readText(path, 'the policy');

let builtIn: Policy | undefined;

/** The default policy, which `extends: builtin` names too. It is parsed once, since its patterns are slow to compile. */
function builtInPolicy(): Policy {
  builtIn ??= parsePolicy(readPolicy(BUILT_IN_POLICY), BUILT_IN_POLICY);
  return { ...builtIn };
}

export function loadPolicy(path?: string): Policy {
  return path ? parsePolicy(readPolicy(path), path, builtInPolicy) : builtInPolicy();
}

/** Follows a policy file through its edits. A broken edit leaves the earlier policy in use. */
export class PolicyFile {
  private text: string;
  private policy: Policy;
  /** Why the file, as it was last read, is not in use. */
  private problem?: string;

  /** Throws if the file is broken at the start. */
  constructor(
    private readonly log: Logger,
    private readonly lookUp: SecretReader,
    private readonly path?: string,
  ) {
    this.text = path ? readPolicy(path) : '';
    this.policy = path ? this.parse(this.text, path) : builtInPolicy();
  }

  /** Reads the file again, and returns the latest valid policy. */
  current(): Policy {
    if (!this.path) return this.policy;
    try {
      this.reload(this.path);
      this.problem = undefined;
    } catch (error) {
      if (this.problem !== messageOf(error)) this.log.error(`The earlier policy stays in use. ${messageOf(error)}`);
      this.problem = messageOf(error);
    }
    return this.policy;
  }

  /** Reads the file again, and returns the error that keeps it from being used, if there is one. */
  check(): string | undefined {
    this.current();
    return this.problem;
  }

  /** Also checks that every secret is set. Otherwise a missing one would show only when a page fails. */
  private parse(text: string, path: string): Policy {
    const policy = parsePolicy(text, path, builtInPolicy);
    const check = (name: string, fill: () => unknown): void => {
      try {
        fill();
      } catch (error) {
        throw new UsageError(`Fix "${name}" in ${path}: ${messageOf(error)}.`);
      }
    };
    for (const [name, service] of [...policy.channels, ...policy.schedules])
      check(name, () => withSecrets(service, this.lookUp));
    for (const source of policy.sources)
      if (source.kind === 'http') check(source.name, () => requestOf(source, this.lookUp));
    return policy;
  }

  private reload(path: string): void {
    const text = readPolicy(path);
    if (text === this.text) return;
    // An editor empties a file before it writes it, and an empty policy would open every gate.
    if (!text.trim()) throw new UsageError(`${path} is empty. If it is meant to be, put a comment in it.`);
    this.policy = this.parse(text, path);
    this.text = text;
    this.log.info(`Took up the edited policy in ${path}.`);
  }
}
