// The words for a credential. The warning, the masking and the quotes all take them from here.
import { words } from '../patterns.js';

/** These may end a longer name, as in PGPASSWORD. They cover more languages than we can otherwise read. */
const PASSWORD_WORD = words`
  pass?w(?:ord|rod|rd|d)s?, pass ?phrase, (?:store|key|require)pass, credentials?,
  passw[oö]rt(?:er)?, kennwort, zugangsdaten, wachtwoord, paswoord,
  mots?[ _-]?de[ _-]?passe, contrase[ñn]a, contrasenya, palavra[ -](?:passe|chave), parola d['’]ordine, pasahitza,
  l[öo]senord, passord, adgangskode, kodeord, lykilorð, salasana, parool, slaptažodis,
  has[łl]o, heslo, geslo, lozinka, jelsz[óo], [şs][iİ]fre(?:niz|si|m)?, fjalëkalimi?,
  парол[ьяаи], лозинка, κωδικ[όο][ςσ](?: πρ[όο]σβασης)?, סיסמה, סיסמא, كلمة (?:ال)?(?:مرور|سر), رمز عبور, گذرواژه,
  kata[ _]?(?:sandi|laluan), m[ậa]t[ _]?kh[ẩa]u, รหัสผ่าน, पासवर्ड, পাসওয়ার্ড, கடவுச்சொல், 비밀 ?번호, 패스워드, 암호,
  密码, 密碼, 口令, 授权码, 登录信息, 解压码, 提取码, パスワード, 初期パス, パスフレーズ, 合言葉`;
/** These are short enough to end an unrelated word. */
const SHORT_PASSWORD_WORD = words`pwd?, psk, creds, mdp, senha, clave, parol[aăe], sandi, lösen`;
const PIN_WORD = words`pin, puk, cv[vc]`;
const CODE_WORD = words`passcode, 暗証番号`;

export const PASSWORD = `(?:${PASSWORD_WORD}|(?<![a-z])${SHORT_PASSWORD_WORD}(?![a-z]))`;
export const PIN = `(?:(?<![a-z])${PIN_WORD}(?![a-z])|${CODE_WORD})`;
/** Wherever in a setting's name it stands, as in bindpw or dbSenha. */
export const PASSWORD_IN_NAME = `(?:${PASSWORD_WORD}|${SHORT_PASSWORD_WORD}|${CODE_WORD})`;

export const KEY = words`key, schlüssel, 密钥, 秘钥, 密鑰, 金鑰, キー`;
export const TOKEN = words`token, jwt, session_?id, sessid, 令牌, トークン`;
export const SECRET = words`secret, シークレット`;

const PREPOSITION = words`
  for, of, für, pour, de, du, del, della, para, do, da, di, per, van, voor, för, til, till, dla, для, от, untuk`;
const ADJECTIVE = words`
  actuel, temporaire, provisoire, initial, actual, nueva, temporal, provisional, inicial, atual, nova, temporária,
  provisória, attuale, temporanea, provvisoria, tymczasowe, baru, mới, anda,
  again, confirmation, new, old, used, value, admin, root, prod, wi-?fi, vpn`;
/** What may follow a credential's name and leave it one: "for the kiosk", "temporaire", "(staging)". */
export const QUALIFIER = String.raw`(?: ${PREPOSITION}(?: [^\s:=：,]{1,40}){1,3}?| ${ADJECTIVE}| ?[(（][^()（）\n]{1,40}[)）])`;
