import type { Examples } from '../examples.js';

export const examples: Examples = {
  detected: {
    fr: ["L'imprimante du deuxième étage ne marche plus", 'Je ne peux pas ouvrir ma messagerie depuis hier'],
  },
  message: 'Le VPN coupe toutes les dix minutes.',
  replyHeaders: [
    'Le lun. 5 oct. 2026 à 09:12, Anne Roy <anne@example.com> a écrit :',
    "-----Message d'origine-----",
    'De : Anne Roy\nEnvoyé : lundi 5 octobre 2026 09:12\nÀ : Support\nObjet : VPN',
  ],
  footers: [
    'Cordialement,\nAnne Roy\nExemple SARL',
    'Envoyé de mon iPhone',
    'Ce message et ses pièces jointes sont confidentiels.',
  ],
  handovers: [
    "J'ai changé le code wifi en petitdejeuner",
    "J'ai réinitialisé le MP à tournesol",
    "J'ai réinstallé le certificat, le code d'import est mouette",
    "J'ai mis tournesol. À changer à la première connexion.",
    "J'ai débloqué le compte et remis tournesol, à changer à la connexion.",
  ],
  automatic: {
    'auto-reply': ['Absence du bureau', 'Je suis absente jusqu’au 9 mars. Merci de contacter Kim.'],
    receipt: ['Lu : VPN', 'Votre message a été lu.'],
    bounce: ['Non remis : VPN', 'Votre message n’a pas pu être remis.'],
  },
  credentials: [
    ['Votre nouveau mot de passe est tournesol', 'tournesol'],
    ['Mot de passe : framboise77', 'framboise77'],
  ],
  privateMatters: [
    "J'ai redirigé sa boîte car elle a fait un AVC.",
    "Elle est en arrêt maladie jusqu'à lundi, donc j'ai redirigé sa boîte.",
  ],
  smallTalk: [
    "J'ai modifié la priorité et transféré le ticket au N2.",
    'Merci et bonne journée !',
    'Nous regardons cela avec vous.',
    'Sans réponse de votre part, je clôture la demande.',
  ],
  repairs: [
    'Brassage effectué sur le port 14 du switch.',
    'Je viens de vous rajouter dans le groupe GG_Compta.',
    'Quota passé à 100 Go.',
    "J'ai redémarré l'imprimante.",
    "Le problème venait d'une boîte pleine.",
  ],
  tones: {
    alert: ['Alerte : disque presque plein sur db-1'],
    outage: ['La boutique est inaccessible'],
    failure: ["L'imprimante ne marche plus"],
    request: ["Demande d'un écran"],
  },
  sameWords: [
    ['réseau', 'reseau'],
    ['bloqué', 'bloquées'],
  ],
};
