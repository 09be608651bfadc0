// The precise standard, for the warning: a false alarm teaches people to skip the line. mask.ts has the suspicious one.
import { findByContext } from './context.js';
import { findByFormat } from './formats.js';
import { findByLabel } from './labels.js';
import { merged, type Secret } from './secret.js';

const JSON_NAME = /"(?:name|key)"\s{0,20}:\s{0,20}("[^"\n]{1,80}")\s{0,20},\s{0,40}"value"\s{0,20}:\s{0,20}/gi;
const YAML_NAME = /\bname: ([\w.-]{1,80})\n {1,40}value: /g;
const XML_NAME = /\b(?:name|key)="([\w.:-]{1,80})"\s{1,40}value=(?=")/gi;

/** A HAR file, a Kubernetes manifest or XML gives a setting as a name and a value. This has it read as `name: value`. */
export function joinNamesAndValues(text: string): string {
  return text.replace(JSON_NAME, '$1: ').replace(YAML_NAME, '$1: ').replace(XML_NAME, '$1=');
}

/** In order, and none inside another. A known format says more of the kind than a label does. */
export function findSecrets(text: string): Secret[] {
  return merged([...findByFormat(text), ...findByLabel(text), ...findByContext(text)]);
}
