import type { Examples } from '../examples.js';

export const examples: Examples = {
  detected: { es: ['La impresora de la segunda planta ya no funciona', 'No puedo entrar en mi correo desde ayer'] },
  message: 'La VPN se corta cada diez minutos.',
  replyHeaders: [
    'El lun, 5 oct 2026 a las 9:12, Ana Soto (<ana@example.com>) escribió:',
    '-----Mensaje original-----',
    'De: Ana Soto\nEnviado el: lunes, 5 de octubre de 2026 9:12\nPara: Soporte\nAsunto: VPN',
  ],
  footers: [
    'Un saludo\nAna Soto\nEjemplo S.L.',
    'Enviado desde mi iPhone',
    'Este mensaje es confidencial y se dirige exclusivamente a su destinatario.',
  ],
  handovers: [
    'He reiniciado el router y cambiado la contra a cafeconleche',
    'Se restableció el psw a girasol',
    'El candado del armario se abre con 4096.',
    'Te dejé girasol, cámbiala en cuanto puedas.',
    'Desbloqueé la cuenta y le puse helado.',
    'Desbloqueé la cuenta y puse girasol como temporal.',
    'Desbloqueé la cuenta y te dejé mariposa, cámbiala al entrar.',
  ],
  automatic: {
    'auto-reply': ['Fuera de la oficina', 'Estaré fuera hasta el 9 de marzo. Responderé a mi vuelta.'],
    receipt: ['Leído: VPN', 'Su mensaje se leyó el lunes.'],
    bounce: ['No se puede entregar: VPN', 'No se pudo entregar el mensaje.'],
  },
  credentials: [
    ['La nueva contraseña es girasol24', 'girasol24'],
    ['Mi clave es tulipanes.', 'tulipanes'],
  ],
  privateMatters: [
    'Redirigí su buzón a Marta porque está con covid.',
    'Está de baja hasta el lunes, así que he desviado su correo.',
  ],
  smallTalk: [
    'Hemos cambiado la prioridad y lo hemos escalado a segundo nivel.',
    'Muchas gracias y buen día.',
    'Lo estamos revisando.',
    'Cerramos el ticket por falta de respuesta.',
  ],
  repairs: [
    'Desbloqueé la cuenta y la dejé funcionando.',
    'He reiniciado la impresora.',
    'La causa era un buzón lleno.',
  ],
  tones: {
    alert: ['Alerta: disco casi lleno en db-1'],
    outage: ['La tienda está caída'],
    failure: ['La impresora no funciona'],
    request: ['Solicitud de un monitor'],
  },
  sameWords: [
    ['conexión', 'conexion'],
    ['bloqueado', 'bloqueadas'],
  ],
};
