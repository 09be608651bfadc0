// The forms of errors' codes and names. A first group, where there is one, is the code without its label.
import { anyWord } from '../language/match.js';

const ERROR_CODE = new RegExp(
  String.raw`${anyWord(({ technical }) => technical.errorCode)}[\s:："=]{1,4}((?=[\w.-]{0,40}[\d_])\w[\w.-]{1,40}\w)`,
  'gi',
);
const ERROR_NAME =
  /\b(?:[A-Z][A-Za-z]{1,50}(?:Exception|Error)|E(?:CONN[A-Z]{3,10}|TIMEDOUT|NOTFOUND|PIPE|ACCES|NOENT)|ERR_[A-Z_]{3,40}|DNS_PROBE_[A-Z_]{3,40}|(?:CrashLoop|ImagePull)Back[Oo]ff|ErrImagePull|OOMKilled|ORA-\d{5}|AADSTS\d{5,7})\b/g;
/** A Windows error. Its events give time stamps, offsets and ids in the same form. */
const HEX_CODE = new RegExp(
  String.raw`(?=0x)(?<!${anyWord(({ technical }) => technical.noErrorCode)}[\s:：=]{1,3}|\w)0x[\dA-F]{8}\b`,
  'gi',
);
/** Such as "Error: 18456" and "Msg 208". Three digits after "error" are a status. */
const ERROR_NUMBER = new RegExp(
  String.raw`${anyWord(({ technical }) => technical.errorNumber)}(?: ?[:#] ?| )['"]?-?\d{4,10}(?![\w/-]|[.,:]\d)`,
  'gi',
);
/** A constant's name that tells of a failure, such as DUTY_CODE_MISSING. JAVA_HOME is none. */
const ERROR_CONSTANT =
  /\b(?=[A-Z]{2}[A-Z\d]{0,30}_[A-Z\d])(?:[A-Z\d]{1,30}_){0,6}(?:ERROR|FAIL(?:ED|URE)|MISSING|INVALID|DENIED|EXPIRED|EXCEEDED|REJECTED|REFUSED|DECLINED|UNAVAILABLE|UNKNOWN|MISMATCH|VIOLATION|INACCESSIBLE|CONFLICT|NOT_[A-Z]{2,20}|TIMED_OUT)(?:_[A-Z\d]{1,30}){0,6}\b(?!=)/g;
const SQL_STATE = /\bSQLSTATE\[[\dA-Z]{5}\]/g;
/** A mail server's refusal: "550 5.7.1". */
const SMTP_STATUS = /\b[45]\d\d[ -][45]\.\d{1,3}\.\d{1,3}(?![\w-]|\.\d)/g;
export const ERRORS = [ERROR_CODE, ERROR_NAME, SQL_STATE, SMTP_STATUS, HEX_CODE, ERROR_CONSTANT, ERROR_NUMBER];
