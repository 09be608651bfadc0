// National id and tax numbers. Those of nine or more digits alone are masked as any long number is.
import { OTHER_LANGUAGES } from '../../language/others.js';
import { oneOf } from '../patterns.js';

/** Forms that little else has, in any letter case. Check digits are ignored, as a mistyped number is still somebody's. */
const DISTINCTIVE = [
  // Spain's DNI and NIE.
  String.raw`\d\d\.?\d{3}\.?\d{3}-?[A-Z]|[XYZ][ -]?\d\.?\d{3}\.?\d{3}[ -]?[A-Z]`,
  // Italy's codice fiscale.
  String.raw`[A-Z]{3} ?[A-Z]{3} ?\d[\dL-V][A-Z][\dL-V]{2} ?[A-Z][\dL-V]{3} ?[A-Z]`,
  // Mexico's CURP.
  String.raw`[A-Z]{4}\d{6}[HMX][A-Z]{5}[A-Z\d]\d`,
  // Singapore's NRIC, Hong Kong's card and China's.
  String.raw`[STFGM]\d{7}[A-Z]|[A-Z]{1,2}\d{6} ?\([\dA]\)|\d{17}X`,
  // Chile's RUT and Brazil's RG.
  String.raw`\d\d?\.\d{3}\.\d{3}-[\dKX]|\d{7,8}-K`,
  // Switzerland's AHV number, Belgium's register number, and France's NIR for Corsica.
  String.raw`756\.\d{4}\.\d{4}\.\d\d|\d\d\.\d\d\.\d\d-\d{3}\.\d\d|[12] ?\d\d ?\d\d ?2[AB](?: ?\d){6,8}`,
];
/** Forms that are told from a name only in capitals. */
const IN_CAPITALS = [
  // Spain's DNI with a space, and Ireland's PPS number.
  String.raw`\d\d\.?\d{3}\.?\d{3} [AC-HJ-Z](?![\w/-])|\d{7}[A-W][A-IW]?`,
  // Britain's insurance number and Germany's.
  String.raw`[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]|\d\d ?\d{6} ?[A-Z] ?\d{3}`,
  // Finland's identity code, Taiwan's card and Germany's health card, India's PAN and Mexico's RFC.
  String.raw`[0-3]\d[01]\d{3}[-+A]\d{3}[\dA-Y]|[A-Z]\d{9}|[A-Z]{5}\d{4}[A-Z]|[A-Z]{4}\d\d[01]\d[0-3]\d(?!\d{3})[A-Z\d]{3}`,
];

const LABEL = oneOf(...OTHER_LANGUAGES.idLabel);
/** In small letters, these are ordinary words. */
const LABEL_IN_CAPITALS = oneOf(...OTHER_LANGUAGES.idLabelInCapitals);
/** Between a label and its number: signs, and two short words such as "nº" or "is". */
const GAP = String.raw`(?:[ .:：#=_-]{1,3}(?:${oneOf(...OTHER_LANGUAGES.number)}|[\p{Ll}º°]{1,3})(?![\p{L}\d-])){0,2}[ .:：#=_-]{0,3}`;
const NUMBER = String.raw`(?=(?:[A-Z .-]{0,6}\d){6})(?:[A-Z]{1,6}-?)?\d[A-Z\d]{0,20}(?:[ ./-]\d[A-Z\d]{0,10}){0,6}(?:-[A-Z]\b)?`;

const byForm = (forms: string[], flags: string): RegExp =>
  new RegExp(String.raw`(?<![A-Za-z\d]|\d\.)(?:${forms.join('|')})(?![A-Za-z\d])`, flags);
const byLabel = (label: string, flags: string): RegExp =>
  new RegExp(`(?<![A-Za-z])(?<keep>${label}${GAP})${NUMBER}`, flags);

/** The group `keep` is a label, which stays. */
export const NATIONAL_IDS: RegExp[] = [
  byForm(DISTINCTIVE, 'gi'),
  byForm(IN_CAPITALS, 'g'),
  byLabel(LABEL, 'giu'),
  byLabel(LABEL_IN_CAPITALS, 'gu'),
];
