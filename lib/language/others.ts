// The few words that are known in languages with no file, so that their passwords and id numbers are still masked.
import { afr, cat, dan, glg, ita, nob, ron, swe } from 'stopword';
import { list, plain } from './language.js';

export const OTHER_LANGUAGES = {
  /** The small words of the known languages' nearest relatives, which a detector confuses with them. */
  stopWords: [...ita, ...cat, ...glg, ...ron, ...afr, ...swe, ...dan, ...nob],
  /** Words of those that no known language has, so that one of them makes a sentence foreign. */
  sureWords: plain`xa onte cheo cun dun coa unha amb els dels després perquè xarxa nie vir weens sudah`,
  /** Sick leave, in case a sentence in one of those is taken for a known language. */
  privateMatter: list`de baixa, malattia, malalt\w+, siek\w*, concediu, sjuk\w*, sygemeld\w+, sykmeld\w+`,
  password: list`
    contrasenya, wagwoord, contrasinal, parola d['’]ordine, pasahitza, l[öo]senord, passord, adgangskode, kodeord, lykilorð, salasana, parool, slaptažodis,
    has[łl]o, heslo, geslo, lozinka, jelsz[óo], [şs][iİ]fre(?:niz|si|m)?, fjalëkalimi?,
    парол[ьяаи], лозинка, κωδικ[όο][ςσ](?: πρ[όο]σβασης)?, סיסמה, סיסמא, كلمة (?:ال)?(?:مرور|سر), رمز عبور, گذرواژه,
    kata[ _]?(?:sandi|laluan), m[ậa]t[ _]?kh[ẩa]u, รหัสผ่าน, पासवर्ड, পাসওয়ার্ড, கடவுச்சொல், 비밀 ?번호, 패스워드, 암호`,
  shortPassword: list`parol[aăe], sandi, lösen`,
  preposition: list`della, di, per, för, til, till, dla, для, от, untuk`,
  adjective: list`attuale, temporanea, provvisoria, tymczasowe, baru, mới, anda`,
  is: list`è, és, är, er, jest, je, este, adalah`,
  state: list`dimenticata, scaduta`,
  phoneLabel: list`t[ée]l[ée](?:phone|fono|fone|fax)`,
  /** Labels of national id and tax numbers. */
  idLabel: list`
    dni, nif, cif, curp, cpf, cnpj, cuil, cuit, bsn, pesel, nric, hkid, mykad, cnp, cpr, oib, jmbg, egn, tckn, ppsn?, ahv,
    nino, cccd, cmnd, ktp, aadhaa?r, c[ée]dula, codice fiscale, carta d['’]identità, sécurité sociale, burgerservicenummer, rijksregisternummer, personnummer, fødselsnummer, henkilötunnus, rodné číslo,
    kimlik(?: no)?, dowód osobisty, passaporto, снилс, инн, паспорт,
    주민(?:등록)?번호`,
  /** Such labels that are ordinary words in small letters. */
  idLabelInCapitals: list`NIE, NIP, NIK, NIR, NSS, RG, RUT, RFC, PAN, SIN, TFN, CNI`,
  /** "Number", between such a label and its value. */
  number: list`number, n[uú]mero, nummer, No, Nr`,
};
