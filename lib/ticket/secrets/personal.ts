// A person's data that can be told by its form, or by a word before it. Names cannot.
import { pattern, words } from '../patterns.js';
import { NATIONAL_IDS } from './national-ids.js';
import { MASK } from './secret.js';

const MONTH = '(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\\.?';
const DATE = String.raw`\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?(?:st|nd|rd|th|\.)? ${MONTH},? \d{4}|${MONTH} \d\d?(?:st|nd|rd|th)?,? \d{4}|\d{6,8}`;

/** A label, up to a few words, and then the value. */
const labelled = (label: string, value: string): RegExp =>
  new RegExp(String.raw`(?<keep>(?:${label})[^\n\d]{0,40}?)(?<![A-Za-z\d])(?:${value})`, 'gi');

const PATTERNS = [
  /(?<![\w.+-])[\w.+-]{1,64}(?:@|%40)[\w-]{1,63}(?:\.[\w-]{1,63}){0,5}\.[A-Za-z]{2,24}\b/g,
  // An IBAN.
  /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3}\b)?(?<=(?:\d\D{0,5}){8})/g,
  ...NATIONAL_IDS,
  labelled(String.raw`\b(?:born|birth|dob\b|d\.o\.b|geboren|geb\.|geburts)|生日|出生|生年月日`, DATE),
  labelled(
    String.raw`\b(?:passport|licen[cs]e (?:no|number)|driv\w{2,4}'?s? licen[cs]e|(?:national|tax|personal) id|id (?:card|number)|ssn|social security|account (?:no|number)|sort code|(?:reise|personal)?(?:pass|ausweis)n(?:r|ummer)|steuer-?id|kontonummer)|护照|身份证|マイナンバー|口座番号`,
    String.raw`[A-Z]{0,5}\d[A-Z\d]{4,20}(?:[ -]\d{2,6}){0,4}|\d{2,4}(?:[ -]\d{2,6}){1,4}`,
  ),
  /(?<keep>(?:\b(?:tel(?:e(?:phone|fon\w{0,6}))?|phone|mobile?|cell|fax|handy|contact)\b|电话|手机|電話|携帯)[^\n\d+(]{0,12})[+(]?\d[\d ()./-]{4,20}\d/gi,
  /\b\d{1,5}[a-z]?,? (?:[A-Z][a-z']{1,20} ){1,3}(?:Grove|Row|Way|Drive|Court|Place|Square|Gardens|Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Boulevard|Blvd|Close|Terrace|Crescent)\b|\p{Lu}[\p{L}-]{2,30}(?:stra(?:ß|ss)e|str\.|weg|gasse|allee) \d{1,4}[a-z]?\b/gu,
  /\p{sc=Han}{2,3}[省市都府県]\p{sc=Han}{1,8}[区市县町村][^\s，。、]{0,20}?\d[\d号栋室楼单元丁目番地-]{1,20}/gu,
  // A British postcode.
  /(?<=[a-z,] )[A-Z]{1,2}\d[A-Z\d]? \d(?![KMGT]B)[A-Z]{2}\b/g,
  // A user's name in a path.
  /(?<keep>(?:\/home|\/Users|[A-Z]:\\{1,2}Users)[/\\]{1,2})[\w.-]{1,40}/g,
];

/** Digits in groups, as in a card, account or telephone number. */
const NUMBER = /(?<![A-Za-z\d_])(?<![A-Za-z\d]-|\d[.:])\+?\(?\d(?:(?:[ ./-]|\) ?| ?\()?\d){5,60}(?![A-Za-z\d_]|:\d)/g;
const DATES_AND_ADDRESSES =
  /^(?:\d{1,3}\.){3}\d{1,3}(?:\/|$| )|^\d{4}[-/.]\d\d?[-/.]\d\d?(?: |$)|^\d\d?[-/.]\d\d?[-/.]\d{2,4}(?: |$)|^\d{1,3}(?:\.\d{1,5}){1,4}$(?<!\.\d{3}\.\d{4})/;

/** A date in brackets, perhaps after a version. */
const RELEASE = /^(?:\d{1,3}(?:\.\d{1,3}){0,3} ?)?\(20\d\d-[01]\d-[0-3]\d$/;

function maskNumber(number: string): string {
  if (RELEASE.test(number)) return number;
  const digits = number.replace(/\D/g, '').length;
  const isTelephone = /^\+|^\(|^0\d+[ /-]|^\d{3}-\d{4}$/.test(number) && digits >= 7;
  // "error 550 5.7.26", or the status and size in an access log.
  const isList = /^[1-5]\d\d(?: [1-5]\d\d)* [\d.]+$/.test(number) && digits < 9;
  return (digits >= 9 || isTelephone) && !isList && !DATES_AND_ADDRESSES.test(number) ? MASK : number;
}

export function maskPersonalData(text: string): string {
  if (!/[\d@/\\]/.test(text)) return text;
  const keepLabel = (...match: unknown[]): string => ((match.at(-1) as { keep?: string }).keep ?? '') + MASK;
  return PATTERNS.reduce((masked, form) => masked.replace(form, keepLabel), text).replace(NUMBER, maskNumber);
}

const PERSONAL = words`
  (?:first|last|full|family|your|employee|customer|contact|manager'?s?|user) ?name, ^name, surname, maiden, (?:security|secret|recovery) (?:question|answer),
  phone, telephone,
  mobile, e-?mail, (?<!(?:ip|mac|web|server) )address, birth\w*, dob, passport, ssn, social security, national,
  tax id, id (?:card|number), employee (?:id|number), iban, card, cvv, bank, account (?:no|number), salary,
  post ?code, zip, vorname, nachname, telefon\w*, geburts\w+, anschrift, adresse, ausweis\w*`;
const PERSONAL_UNSPACED = words`
  姓名, 身份证, 证件, 手机, 电话, 邮箱, 住址, 生日, 出生, 银行, 卡号, 工号, 氏名, 住所, 電話, 生年月日`;
const ASKS_FOR_PERSONAL = pattern`\b${PERSONAL}\b|${PERSONAL_UNSPACED}`;

/** Whether a portal's question asks for a person's data. */
export function asksForPersonalData(question: string): boolean {
  return ASKS_FOR_PERSONAL.test(question);
}
