// French. language.ts says what each field is for.

import { stemmer } from '@orama/stemmers/french';
import byFrequency from '@zxcvbn-ts/language-fr/src/commonWords.json' with { type: 'json' };
import { fra } from 'stopword';
import { type Language, list, plain } from './language.js';

/** Stems of verbs of repair, in -er. Without its accent, the participle of most would be an English word. */
const REPAIR = `(?:${list`
  redémarr, relanc, (?:ré|dés)?install, réinitialis, remplac, chang, supprim, vid, purg, nettoy, débloqu, déverrouill,
  (?:ré|dés)?activ, ajout, (?:re)?configur, renouvel, augment, corrig, répar, restaur, (?:ré|re)?génér, (?:re)?cré, libér,
  retir, révoqu, rembours, (?:re)?branch, (?:re)?synchronis, appliqu, modifi, attribu, autoris, bascul, déplac, bloqu, expir,
  satur`.join('|')})`;
/** Verbs of looking and talking. */
const NO_REPAIR = '(?:vérifi|test|appel|regard|contact|escalad|transf|clôtur|ferm|demand|essay|bien|constat|été)';

export const fr: Language = {
  tag: 'fr',
  writing: {
    detectorCode: 'fra',
    scripts: ['Latin'],
    hasSpaces: true,
    letters: 'àâçéèêëîïôùûœ',
    byFrequency,
    commonWords: plain`
      accès affiche ainsi alors ancien ancienne après aucun aucune aujourd'hui aussi autre aux avait avant avec avez
      avoir avons besoin boîte bonjour bonne c'est c'était cela celui ces cette chez clé comme compte cordialement
      côté ça dans demain demande depuis déjà des deux devrait dois doit donc dossier droits écran elle encore équipe
      erreur étaient était été être faire fait faut fichier fois fonctionne groupe hier ici imprimante j'ai jamais
      jour jours journée leur lors maintenant mais marche matin merci même mettre mis mise moi mon mot n'a n'est
      n'était notre nous nouveau nouvelle oui panne passe peut peux pilote plein pleine pour pourquoi pouvez problème
      puis quand règle remis réseau rien sans sont sous suis suite sur toujours tous tout toute très trop une veuillez
      votre vos vous`,
    ambiguousWords: plain`ai au ce du est et il je les ma ne non on par pas plus poste qui sa ses son`,
    typicalWords: list`(?:[cdjlmnst]|qu)'\w{3,}, \w{3,}(?:ée|ées|és|ez|ait|aient|eur|eurs|eaux?|eux), \w{3,}[é]`,
  },
  grammar: {
    is: list`est, était, sera`,
    not: list`pas, n'\w+`,
    and: list`et`,
    but: list`mais`,
    so: list`donc`,
    firstPerson: list`[Jj]e, [Jj]'\w+, [Mm]on, [Mm]es, moi`,
    we: list`nous, notre, nos`,
    abbreviations: list`tél`,
  },
  search: {
    // The words left out mean something in English.
    stopWords: fra.filter((word) => !plain`ai aux dos`.includes(word)),
    keepsStopWords: true,
    stem: stemmer,
    endings: plain`é ée és ées aux`,
    filler: [],
    opposites: plain`ajouter/retirer ajouter/supprimer créer/supprimer activer/désactiver arrivée/départ`,
    vague: plain`
      bonjour merci cordialement aide plus depuis erreur problème souci fonctionne marche impossible arrive besoin
      hier matin aujourd hui nouveau nouvelle qu`,
    seeAttached: list`
      (?:voir|cf\.?) (?:la |en )?(?:pièces? jointes?|pj|ci-joint|capture(?: d'écran)?), ^capture(?: d'écran)?\W*$`,
  },
  mail: {
    forwardPrefix: list`tr`,
    replyPrefix: list`rép?`,
    forwardMarker: list`(?:début du )?message (?:transféré|réexpédié)`,
    threadMarker: list`(?:message|e-?mail|courriel) (?:d'origine|initial)`,
    attribution: list`[\s>-]*le .{0,60}\d.{0,200}\sa\sécrit\s?(?::|-{2,})`,
    wrote: list`a écrit`,
    from: list`de, expéditeur`,
    date: list`envoyé(?: le)?`,
    subject: list`objet, sujet`,
    otherHeaders: list`à, a, pour, cci, copie à, destinataire, répondre à, pièces jointes`,
    weekday: list`lundi, mardi, mercredi, jeudi, vendredi, samedi, dimanche`,
    seeBelow: list`ci-dessous, ci-après, plus bas, pour info, (?:vous|te) transfère`,
    maybeBelow: list`ceci, (?:regarder|voir|reçu) (?:cela|ça), ce (?:mail|message|courriel), cette erreur`,
    newMatter: list`
      (?:c'est|cela est|ce point est|ce problème est) (?:réglé|résolu),
      (?:un )?autre (?:sujet|problème|souci|chose|question), rien à voir`,
    externalTag: list`externe`,
    machineLine: list`
      ^envoyé (?:de|depuis|à partir de|à partir d'|avec) ?(?:mon |ma |l'application )?(?:[\w-]{1,20} ){0,3}(?:<device>|téléphone|portable|courrier)(?!\w).{0,60}$,
      ^(?:obtenir|télécharge[rz]) outlook pour,
      ^(?:ce|cet|ceci est un) (?:message|e-?mail|courriel) (?:\w+ ){0,3}automatique\w*…{30}ne pas (?:y )?répondre\W*$`,
    banner: list`
      ^[\W_]{0,4}(?:attention|avertissement|prudence|alerte)\W{1,4}(?:[\w-]+ ){0,4}externe,
      ^[\W_]{0,4}(?:e-?mail|courriel|expéditeur|message) externe,
      (?:e-?mail|mail|courriel|message)…{40}(?:provient|vient|émane|envoyé)…{25}(?:extérieur|externe|dehors),
      (?:ne cliquez|n'ouvrez)…{40}(?:liens?|pièces? jointes?), ^vous (?:ne recevez|n'obtenez) pas souvent,
      ^\W{0,3}externe ?[\]】*:!]…{60}(?:expéditeur|liens|pièces jointes|vigilan\w+|pruden\w+)`,
    disclaimer: list`
      (?:ce|cet|le présent|le contenu de ce|les informations contenues dans cet?) (?:message|e-?mail|courriel|mail)…{140}(?:confidenti|exclusi|antivirus|secret professionnel)~,
      si vous (?:n'êtes pas (?:le |son |l'un des )?destinataire|n'en êtes pas le destinataire|(?:l')?(?:avez reçu|recevez).{0,40} par erreur)~,
      ^[\W_]{0,4}(?:avis de confidentialité|mentions? légales?|confidentialité) ?(?:[:.*-]|$),
      n'imprime[rz]…{60}(?:nécess\w+|besoin), pensez à (?:l'environnement|la planète),
      avant d'imprimer…{60}(?:environnement|pensez), au capital de, droit d'accès\W+(?:et )?de rectification,
      ^l'intégrité de ce message, ^l'absence de virus dans ce`,
    boilerplate: list`veuillez, merci de, ~destinataire~, par erreur, ce message`,
  },
  automatic: {
    replyLabel: list`réponse automatique`,
    awayTitle: list`absen(?:ce|te?)(?: du bureau)?, en congés?, (?:congés?|vacances)(?= re:)`,
    absence: list`
      je (?:suis|serai) (?:\S+ )?(?:absente?|en congés?|en déplacement|de retour), dès mon retour, avons bien reçu,
      message automatique`,
    awayTalk: list`
      (?:merci de|veuillez|pouvez) (?:\w+ )?(?:contacter|joindre|adresser), en cas d'urgence, pour toute,
      (?:répondrai|prendrai connaissance), accès limité, en déplacement, merci (?:de|pour) votre`,
    readLabel: list`(?:non )?lu`,
    deliveredLabel: list`remis`,
    receipt: list`votre message`,
    bounceLabel: list`non remis, non distribuable, notification d'état de (?:la )?(?:remise|distribution)`,
    bounce: list`votre message, destinataires?, échec de la remise`,
  },
  signature: {
    greeting: plain`bonjour bonsoir salut cher chère`,
    farewell: list`
      (?:veuillez|je vous prie d')\s?(?:agréer|recevoir|croire).{5,90}, d'avance,? merci,
      (?:merci(?: d'avance| par avance| beaucoup)?(?: et|[,.])? )?(?:(?:bien |très )?cordialement|bonne (?:journée|soirée|fin de journée|réception)),
      merci(?: d'avance| par avance| à l'avance| beaucoup| bien)?(?: (?:de|pour) (?:votre|ton) (?:aide|retour))?, cdlt,
      cdt, bien à (?:vous|toi), (?:avec (?:mes|nos) )?(?:meilleures |sincères |cordiales )?salutations(?: distinguées)?,
      amicalement, amitiés, bàv, à bientôt, a\+, (?:belle|excellente|bonne) (?:journée|soirée|semaine|fin de semaine),
      bon week-?end`,
    phoneLabel: list`tél(?:éphone)?, portable, port, poste, gsm`,
    emailLabel: list`courriel, mél`,
    addressLine: list`^\d{1,4}(?: bis)?,? (?:rue|avenue|av\.|boulevard|bd|place|allée|chemin|quai), cedex`,
    title: list`
      directeur, directrice, chargée?, assistante, gestionnaire, responsable, conseill[eè]re?, comptable, ingénieure?,
      cheffe, direction \w+, ressources humaines, bureau d'études, sarl, sas`,
    afterTitle: list`des, du`,
    postscript: list`p\.-s, au fait, nb, (?:ah,? )?j'oubliais, encore une chose, ah(?=,| et| oui)`,
  },
  credentials: {
    password: list`mots?[ _-]?de[ _-]?passe, phrase secrète`,
    shortPassword: list`mdp`,
    passcode: list`code (?:secret|confidentiel), digicode`,
    key: list`(?<!\w)cl(?:é|ef?)(?=s?(?!\w))`,
    token: list`jeton`,
    recoveryCode: list`(?:codes?|cl[ée]) (?:de (?:récupération|secours|déverrouillage)|d'(?:activation|accès))`,
    preposition: list`pour, du`,
    adjective: list`actuel, temporaire, provisoire, initial`,
    now: list`maintenant, désormais`,
    state: list`
      oubli, oublié, expiré, bloqué, refusé, invalide, valide, valable, temporaire, provisoire, toujours, obligatoire,
      mauvais, identique, personnel`,
    prose: list`mais, est, pas, ne, oublié, expiré`,
    signingIn: list`connecter, connexion, déverrouiller`,
    used: list`avec[ ]`,
    isThe: list`est (?:le|mon)`,
    oneTimeCode: list`code (?:de (?:vérification|sécurité)|à usage unique)`,
  },
  handover: {
    maybePassword: list`phrase`,
    maybeKey: list`cadenas, digicode, coffre-fort`,
    changeIt: list`(?:à changer|changez-le|à modifier) (?:à|dès|lors de) la (?:\w+ )?connexion`,
    harmlessCode: list`codes? (?:d'erreur|erreur|retour|de retour|de sortie)`,
    is: list`est, sont, sera, devient, c'est`,
    leadsToValue: list`était, à, par, sur`,
    state: list`(?:le même|correct|incorrect|expiré|valide)[.!,]`,
    phrases: list`
      (?:compte|session|débloqué|déverrouillé)(?!\w)[^.]{0,40} (?:re)?mis (?:à )?(?!(?:jour|le|la|les|une?|en|zéro|niveau)(?!\w))\w+[.,!]~,
      (?:minuscules?|majuscules?|tout attaché|sans espaces?|en un seul mot),
      (?:connect|essay|essai|déverrouill)\w*(?!\w)[^.]{0,30} avec (?!(?:votre|ton|le|la|un|une|succès)(?!\w)),
      (?:changé|modifié)(?!\w)[^.]{0,20}<name>[^.]{0,20} en, <name>[^.]{0,30} (?:changé|modifié) en,
      (?:mis|défini|attribué|voici)(?!\w)[^.]{0,40}<name>, <name> (?:temporaire|provisoire|initial)(?![.!]$),
      (?:chang|modifi|réinitialis)\w* [^.]{0,20}(?:<key>|le mp)[^.]{0,20} (?:en|à|par), code d'(?!erreur)\w+ est`,
    fresh: list`nouveau, nouvelle`,
    continues: list`c'est, le nouveau, utilisez, essayez, voici`,
    below: list`ci-dessous, suivant`,
    numbered: list`commande, facture`,
    access: list`
      compte, ~verrouill~, ~bloqu~, ~accès~, accessible, ouv[re]\w+, porte, session, coffre, chiffr\w+, certificat,
      réinitialis\w+, archive, protég\w+, réseau`,
    adjusts: list`augmentée?, réduite?, abaissée?`,
    unit: list`secondes`,
    leadsToWord: list`
      avec, c'est, (?:essaie|essayez|tapez?|saisis|saisissez|entrez|utilisez?), (?:ai|avons) (?:re)?mis, ce sera`,
    digits: list`zéro, un, deux, trois, quatre, cinq, six, sept, huit, neuf`,
    harmlessNumber: list`poste, salle`,
  },
  personal: {
    privateMatter: list`
      covid\w*, grippe, avc, infarctus, blessée?, migraine,
      (?:arrêt|congé)s? (?:de )?(?:maladie|travail|[mp]aternité|parental), (?:est|suis|sera|était) en arrêt, malad\w+,
      enceinte de, est enceinte, grossesse, hospitalis\w+, hôpital, opérée? d\w+, dépression, burn-?out, cancer,
      chimio\w*, décès, deuil, licenci(?:ement|ée?), disciplinaire, mise à pied, harcèlement, divorce, thérapeutique,
      rupture conventionnelle, prud'hom\w+, faute (?:grave|lourde), accident d\w+, épuisement,
      psy(?:chiatr|cholog)\w+, fausse couche, convalescence, invalidité, opération d[ue] (?:genou|dos|cœur)`,
    details: list`née? le, naissance, habite, domicile, salaire`,
    birthLabel: list`née? le, naissance`,
    months: plain`fév avr jui aoû déc`,
    idLabel: list`passeport, carte d'identité, numéro de compte`,
    phoneLabel: list`téléphone, tél, gsm`,
    maybePhoneLabel: list`portable`,
    streetAddress: list`\d{1,4},? (?:rue|avenue|boulevard|allée|impasse) (?:de |du |des |la |l')*\p{Lu}[\p{L}-]{1,30}`,
    question: list`^nom, prénom, téléphone, courriel`,
  },
  support: {
    explains: list`
      (?:cause|solution|origine|problème|souci)(?: ?:| (?:était|venait|provenait|vient)),
      (?:était|est) d(?:û|ue) (?:à|aux?), causée? par, (?:résolu|réglé|corrigé) (?:en|par|après),
      (?<=^|\. )c'étai(?:t|ent) (?:les?|la|l'\w+|une?)`,
    repairs: list`
      ${REPAIR}[é]e?s?, (?:ai|avons) ${REPAIR}e, mise?s? à jour, remise?s?, redémarrage, effacé, rétablie?s?, refait,
      réduit, corrompue?s?, étai(?:t|ent) (?:pleine?s?|mal|défectueu\w+), manquai(?:t|ent)`,
    actions: list`
      (?:j'ai|l'ai|avons|a été|ont été) (?!${NO_REPAIR}|résolu)(?:\w{3,}[é]e?s?|mis|fait),
      il (?:faut|fallait|suffit d\w?)(?! attendre),
      (?<=^|[.,:;] |puis )(?!veuillez|pouvez|n'hésitez|essayez|envoyez|tenez|dites)\w{3,}ez(?= \w),
      (?:viens|venons) d(?:e |')(?:vous |te |l[ea] |l')?(?!${NO_REPAIR})\w{3,}er,
      (?<!(?:tests?|vérifications?|contrôles?|appel) )effectuée?s? sur, passée? à \d+`,
    pastState: list`étai(?:en)?t, avai(?:en)?t`,
    condition: list`doi(?:ven)?t, il faut, jamais, attention`,
    courtesy: list`
      ^(?:bonjour|bonsoir|salut|cher|chère)(?!\w)[^.,]{0,40}[,.!]?$, merci, remerci\w+, cordialement,
      bonne (?:journée|soirée|continuation), bon (?:week-?end|courage), de rien, pas de (?:souci|problème),
      avec plaisir, ravie?, tant mieux, désolée?s?, excuses?, (?:votre|ta) disposition`,
    closing: list`
      clôtur\w+, (?:je|nous) (?:clos|ferme|fermons)(?! (?:la|les) session),
      (?:ticket|demande|incident) (?:\w+ ){0,2}(?:résolue?|fermée?|close?), rouvr\w+, réouvr\w+, n'hésite[sz]? pas,
      enquête de satisfaction, doublon, sans (?:réponse|retour|nouvelles?), (?:tenez|tiens)-(?:nous|moi),
      ^…{40}(?:devrait (?:fonctionner|marcher|être bon)|réessa[yi]\w+)`,
    pending: list`
      (?:je|nous|on) (?:regarde|regardons|vérifie|vérifions|reviens|revenons|vais|allons|va|m'en occupe|analysons),
      en cours d\w?, escalad\w+,
      (?:transmets?|transmise?|transmettons|transfère|transférée?|transférons) (?:\w+ ){0,3}(?:à|aux?),
      (?:lui|leur) (?:\w+ ){0,2}(?:transmis|transféré), réaffecté la demande, fais suivre, doit passer par,
      en attente, relance(?= ?[:.]), pris en (?:charge|compte), dossier ouvert, ouvert un (?:dossier|ticket),
      je (?:lui|leur) écris, merci de (?:nous |m')?(?:envoyer|préciser|confirmer|indiquer),
      pas (?:\w+ ){0,3}reproduire, (?:tiens|tenons) (?:au courant|informée?s?), (?:fait|faisons) remonter,
      signalé (?:à|au), toujours pas de retour, pas encore, \w+é la priorité`,
    suggests: list`essa[yi]\w+, redémarre[rz], tente[rz]`,
    stillBroken: list`
      ^\W*non\W*$, toujours(?! (?:bon|ok)), pareil, même (?:erreur|problème|souci|chose|message),
      rien (?:changé|donné), (?:marche|fonctionne) pas, pas mieux, persiste, recommenc\w+, ne change rien`,
    didNotHelp: list`sans (?:succès|effet|résultat|amélioration), rien (?:changé|donné), pas suffi, même erreur`,
    worksNow: list`(?:re)?(?:marche|fonctionne)(?:nt)?, c'est bon, parfait, merci, nickel, résolu, réglé, impeccable`,
    waiting: list`
      prestataire, fournisseur, opérateur, développeurs, (?:ai|avons) (?:demandé|sollicité|transmis),
      je (?:leur )?(?:passe|transmets), remonté, devis, délai annoncé, pour (?:l'instant|le moment), à ce jour,
      il (?:me|nous) fau(?:t|drait), mobilisée?s`,
    nothing: list`rien, aucune?, pas de`,
    givenUp: list`
      (?:sans|pas de|faute de|absence de|aucune?) (?:réponse|retour|nouvelles?), inactivité, doublon,
      (?:tout|toute) seule?, de lui-même, d'elle-même, plus nécessaire, reproduire,
      aucune (?:action|intervention|modification), rien (?:fait|touché|modifié)`,
    aboutPerson: list`elle, l'utilisat(?:eur|rice), monsieur, madame`,
    sameAs: list`même, identique, doublon, voir, comme, (?:solution|étapes) d[eu]`,
    sameProblem: list`même (?:problème|erreur|souci) que(?: dans)?`,
    unrelated: list`rien à voir, sans (?:rapport|lien), pas (?:le même|lié), différent d\w?`,
    followUp: list`
      des nouvelles, du nouveau, (?:mon|ma|notre) (?:ticket|demande|signalement),
      mon (?:mail|message|courriel) (?:d\w+|précédent), je (?:vous )?relance,
      toujours (?:en attente|pas de (?:réponse|nouvelles))`,
  },
  tone: {
    alert: list`^\W*alerte ?[\]:], seuil`,
    allClear: list`résolu, rétabli, retour à la normale, fin d'alerte`,
    wish: list`merci de, besoin, rouvrir`,
    outage: list`
      panne générale, (?:site|serveur|service|api) (?:\w+ )?en panne, hors service, indisponible, inaccessible,
      personne ne peut`,
    manyPeople: list`utilisateurs, tout le monde`,
    cannot: list`ne peu(?:t|vent), n'arrivent`,
    request: list`
      ^(?:demande d\w*|commande d\w*|création d\w*|besoin d'une?|installer|comment faire),
      nouve(?:au|l|lle) (?:arrivante?|collaborat\w+), mot de passe oublié`,
  },
  failure: {
    complaint: list`
      ne (?:\w+ ){1,2}(?:pas|plus), n'\w+ (?:pas|plus), (?:marche|fonctionne) (?:pas|plus), erreurs?, échec, échou\w+,
      panne, plante\w*, bloquée?, impossible d\w?`,
    errorMessage: list`erreur, échec, échoué, refusée?, impossible d\w?, introuvable, non valide`,
    onScreen: list`ne peut pas être, expirée?, verrouillée?, indisponible, est survenue?`,
    ofJob: list`échec, échoué, planté`,
  },
  technical: {
    noErrorCode: list`horodatage, décalage d'erreur`,
    errorNumber: list`erreur`,
    errorCode: list`code (?:d')?erreur`,
    requestIdPhrase: list`(?:id|identifiant) de (?:la )?requête(?: est| ?:)`,
    frame: list`à`,
    things: list`
      serveur, connexion, connecter, fichier, réseau, compte, accès, enregistrer, imprimante, démarrer, dossiers?,
      opération, est survenue?`,
    buttons: list`annuler, fermer, réessayer`,
    noJobName: list`a, est, en, du, échoué, nocturne`,
  },
  numbers: {
    statusLabel: list`erreurs?, statut`,
    gets: list`renvoie\w*, retourne\w*, répond\w*, reçoi\w+, recev\w+, obtien\w+`,
    article: list`une, des`,
    goesOn: list`sur, depuis, lors`,
    counted: list`[ ](?:jours|fois|utilisateurs|personnes|fichiers)`,
    numbered: list`salle, bureau, poste, étage, ligne, commande, facture, magasin`,
  },
  forms: {
    emptyAnswer: list`oui, non, aucune?`,
    aboutCredential: list`motif, raison`,
    valueHeading: list`valeur, réponse`,
  },
  jiraExport: {
    columns: {
      summary: ['résumé'],
      key: ['clé de ticket', 'clé du ticket', 'clé de la demande', 'clé'],
      id: ['id de ticket', 'id du ticket'],
      created: ['création', 'créé', 'créée'],
      updated: ['mise à jour', 'mis à jour'],
      resolved: ['résolu', 'résolue'],
      status: ['état', 'statut'],
      statusCategory: ["catégorie d'état"],
      resolution: ['résolution'],
      issueType: ['type de ticket'],
      requestType: ['type de demande'],
      priority: ['priorité'],
      labels: ['étiquettes'],
      components: ['composants', 'composant(s)'],
      reporter: ['rapporteur'],
      reporterId: ['id du rapporteur', 'id de rapporteur'],
      assignee: ['personne assignée', 'attribution'],
      assigneeId: ['id de la personne assignée', 'id du responsable', 'id de responsable'],
      comments: ['commentaire', 'commentaires'],
      security: ['niveau de sécurité'],
    },
    customField: list`champs? personnalisés?`,
    doneCategory: list`terminé(?:e|\(e\))?`,
    doneStatus: list`(?:terminé|résolu|fermé)(?:e|\(e\))?`,
    unresolved: list`non résolue?`,
  },
};
