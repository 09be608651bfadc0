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

/** The policy that `extends: builtin` names. It is parsed once, since its patterns are slow to compile. */
function builtInPolicy(): Policy {
  builtIn ??= loadPolicy();
  return builtIn;
}

export function loadPolicy(path = BUILT_IN_POLICY): Policy {
  return parsePolicy(readPolicy(path), path, builtInPolicy);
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
    private readonly path = BUILT_IN_POLICY,
  ) {
    this.text = readPolicy(path);
    this.policy = this.parse(this.text);
  }

  /** Reads the file again, and returns the latest valid policy. */
  current(): Policy {
    if (this.path === BUILT_IN_POLICY) return this.policy;
    try {
      this.reload(readPolicy(this.path));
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
  private parse(text: string): Policy {
    const policy = parsePolicy(text, this.path, builtInPolicy);
    const check = (name: string, fill: () => unknown): void => {
      try {
        fill();
      } catch (error) {
        throw new UsageError(`Fix "${name}" in ${this.path}: ${messageOf(error)}.`);
      }
    };
    for (const [name, service] of [...policy.channels, ...policy.schedules])
      check(name, () => withSecrets(service, this.lookUp));
    for (const source of policy.sources) if (source.url) check(source.name, () => requestOf(source, this.lookUp));
    return policy;
  }

  private reload(text: string): void {
    if (text === this.text) return;
    // An editor empties a file before it writes it, and an empty policy would open every gate.
    if (!text.trim()) throw new UsageError(`${this.path} is empty. If it is meant to be, put a comment in it.`);
    this.policy = this.parse(text);
    this.text = text;
    this.log.info(`Took up the edited policy in ${this.path}.`);
  }
}
