import { parsePolicy } from '../policy/parse.js';
import type { Policy } from '../policy/schema.js';
import { packagePath, readText } from '../support/files.js';

export const BUILT_IN_POLICY = packagePath('assets/policy.yaml');

export function loadPolicy(path = BUILT_IN_POLICY): Policy {
  return parsePolicy(readText(path, 'the policy (AUTO_ONCALL_POLICY)'), path);
}
