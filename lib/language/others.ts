// The few words that are known in languages with no file, so that their passwords and id numbers are still masked,
// and their small words make no two tickets similar.
import { fra, nld, por, spa } from 'stopword';
import { list, plain } from './language.js';

/** Stop words elsewhere, which name something on an English desk. */
const MEANINGFUL = plain`ai aux door dos eu nas os`;

export const OTHER_LANGUAGES = {
  vague: [
    ...[...fra, ...spa, ...por, ...nld].filter((word) => !MEANINGFUL.includes(word)),
    ...plain`bonjour merci plus depuis erreur problème hola buenos gracias problema olá obrigado obrigada não erro fout`,
  ],
  password: list`
    wachtwoord, paswoord, mots?[ _-]?de[ _-]?passe, contrase[ñn]a, contrasenya, palavra[ -](?:passe|chave),
    parola d['’]ordine, pasahitza, l[öo]senord, passord, adgangskode, kodeord, lykilorð, salasana, parool, slaptažodis,
    has[łl]o, heslo, geslo, lozinka, jelsz[óo], [şs][iİ]fre(?:niz|si|m)?, fjalëkalimi?,
    парол[ьяаи], лозинка, κωδικ[όο][ςσ](?: πρ[όο]σβασης)?, סיסמה, סיסמא, كلمة (?:ال)?(?:مرور|سر), رمز عبور, گذرواژه,
    kata[ _]?(?:sandi|laluan), m[ậa]t[ _]?kh[ẩa]u, รหัสผ่าน, पासवर्ड, পাসওয়ার্ড, கடவுச்சொல், 비밀 ?번호, 패스워드, 암호`,
  shortPassword: list`mdp, senha, clave, parol[aăe], sandi, lösen`,
  preposition: list`pour, de, du, del, della, para, do, da, di, per, van, voor, för, til, till, dla, для, от, untuk`,
  adjective: list`
    actuel, temporaire, provisoire, initial, actual, nueva, temporal, provisional, inicial, atual, nova, temporária,
    provisória, attuale, temporanea, provvisoria, tymczasowe, baru, mới, anda`,
  is: list`es, est, é, è, är, er, jest, je, este, adalah`,
  state: list`
    vergeten, verlopen, oubli, olvidada, caducada, bloqueada, incorrecta, esquecida, expirada, dimenticata, scaduta`,
  phoneLabel: list`t[ée]l[ée](?:phone|fono|fone|fax)`,
  /** Labels of national id and tax numbers. */
  idLabel: list`
    dni, nif, cif, curp, cpf, cnpj, cuil, cuit, bsn, pesel, nric, hkid, mykad, cnp, cpr, oib, jmbg, egn, tckn, ppsn?, ahv,
    nino, cccd, cmnd, ktp, aadhaa?r, c[ée]dula, codice fiscale, carta d['’]identità, carte d['’]identité,
    sécurité sociale, burgerservicenummer, rijksregisternummer, personnummer, fødselsnummer, henkilötunnus, rodné číslo,
    kimlik(?: no)?, dowód osobisty, pasaporte, passeport, passaporto, passaporte, paspoort, снилс, инн, паспорт,
    주민(?:등록)?번호`,
  /** Such labels that are ordinary words in small letters. */
  idLabelInCapitals: list`NIE, NIP, NIK, NIR, NSS, RG, RUT, RFC, PAN, SIN, TFN, CNI`,
  /** "Number", between such a label and its value. */
  number: list`number, n[uú]mero, nummer, No, Nr`,
};
