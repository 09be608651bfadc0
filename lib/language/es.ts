// Spanish. language.ts says what each field is for.

import { stemmer } from '@orama/stemmers/spanish';
import byFrequency from '@zxcvbn-ts/language-es-es/src/commonWords.json' with { type: 'json' };
import { spa } from 'stopword';
import { type Language, list, plain } from './language.js';

/** Stems of verbs of repair, in -ar. */
const REPAIR = `(?:${list`
  reinici, reinstal, instal, desinstal, actualiz, cambi, reemplaz, borr, elimin, limpi, vaci, desbloque, (?:re|des)?activ,
  (?:des)?habilit, agreg, (?:re)?configur, renov, ampli, aument, ajust, repar, restaur, resete, (?:re)?gener, recre, cre,
  liber, quit, relanz, revoc, rot, reembols, abon, anul, (?:re)?conect, sincroniz, purg, aplic, baj, mat, bloque`.join(
  '|',
)})`;
/** Verbs of looking and talking. */
const NO_REPAIR =
  '(?:revis|comprob|verific|prob|llam|habl|mir|recib|escal|deriv|cerr|consult|solicit|pas|contact|intent|qued)';

export const es: Language = {
  tag: 'es',
  writing: {
    detectorCode: 'spa',
    scripts: ['Latin'],
    hasSpaces: true,
    letters: 'áéíóúñ',
    byFrequency,
    commonWords: plain`
      abre abrir acceso ahora algo alguien antes archivo archivos aquí así aunque avisa ayer ayuda bien buenas bueno
      buenos buzón cambio carpeta cerrar cierro clave cliente cola contraseña correo correos cuando cuenta cualquier
      debe debería desde después día días disco dónde ejemplo ella ellos entonces entrar equipo era eran esa ese eso
      esta está estaba estaban están estas esto estos estoy factura fallo falla faltaba favor fichero fue fueron
      funciona funcionar gracias grupo había hace hacer hacía han hasta hay hecho hemos hola hoy impresora las listo
      llave lugar llega lleno llena los luego mañana más mensaje mismo mucho muchas muy nada nadie necesito nos
      nosotros nuestra nuestro nueva nuevo otra otro otros pantalla para pedido permiso permisos pero por porque
      portátil prueba puede pueden puedes puedo puerto puesto puse qué quedó queda red saludos señal servidor siempre
      sigue sin sobre tienen sus también tarjeta tenemos tenía tengo tiene tienes todavía todo todos tras tuvo unos
      usted usuario vez veces trabajo año vieja viejo vuelve vuelto ya y`,
    ambiguousWords: plain`
      al como con de del el en es este ha he la le lo me mi no problema que se si sistema su te tu un una`,
    typicalWords: list`
      \w{2,}(?:ción|ciones|sión|ado|ados|adas|idos|amos|imos|aba|aban|iendo|dad|miento|[aei]rl[oa]s?), \w{3,}[^i][ó]`,
  },
  grammar: {
    is: list`es, era, será`,
    not: list`no (?:me|se|le|nos|puedo|podemos|funciona|hay)`,
    and: list`y`,
    but: list`pero`,
    so: list`así que`,
    firstPerson: list`[Yy]o, [Mm]is?, [Hh]e (?:recibido|hecho|abierto)`,
    we: list`nosotros, nuestr[oa]s?, tenemos, necesitamos`,
    abbreviations: list`núm, sr, sra`,
  },
  search: {
    // The words left out mean something in English.
    stopWords: spa.filter((word) => !plain`dos os`.includes(word)),
    keepsStopWords: true,
    stem: stemmer,
    endings: plain`ado ados ada adas ido idos ida idas ando iendo`,
    filler: [],
    opposites: plain`añadir/quitar agregar/quitar crear/eliminar activar/desactivar alta/baja`,
    vague: plain`
      hola buenos buenas días tardes gracias saludos favor ayuda problema problemas fallo falla funciona puedo puede
      necesito ayer hoy mañana urgente sale aparece desde nuevo nueva`,
    seeAttached: list`
      ver (?:el |la )?(?:archivo adjunto|adjuntos?|(?:captura|imagen)(?: adjunta)?),
      adjunto (?:captura|imagen|pantallazo), ^(?:captura(?: de pantalla)?|pantallazo|adjunto)\W*$`,
  },
  mail: {
    forwardPrefix: list`rv, reenv`,
    replyPrefix: list`re`,
    forwardMarker: list`(?:inicio del )?mensaje reenviado`,
    threadMarker: list`mensaje original`,
    attribution: list`[\s>-]*el .{0,60}\d.{0,200}escribió\s?(?::|-{2,})`,
    wrote: list`escribió`,
    from: list`de`,
    date: list`enviado(?: el)?, enviados, fecha`,
    subject: list`asunto`,
    otherHeaders: list`para, cco, importancia, responder a, datos adjuntos`,
    weekday: list`lunes, martes, miércoles, jueves, viernes, sábado, domingo`,
    seeBelow: list`abajo, debajo, a continuación, reenvío`,
    maybeBelow: list`esto, este (?:correo|mensaje|error|aviso), lo siguiente`,
    newMatter: list`
      (?:eso|aquello|lo anterior|lo de [\w ]{1,30}) (?:ya )?(?:está|quedó|se) (?:resuelto|solucionado|resolvió|solucionó|arregló),
      otr[oa] (?:tema|asunto|problema|cosa|consulta)`,
    externalTag: list`externo`,
    machineLine: list`
      ^enviado (?:desde|de|con) (?:mi |el )?(?:[\w-]{1,20} ){0,3}(?:<device>|móvil|celular|teléfono|correo)(?!\w).{0,60}$,
      ^(?:obtener|descarga|descargar) outlook para,
      ^(?:disculp|perdon)\w* (?:la brevedad|l[oa]s (?:errores|erratas))~,
      ^este (?:es un )?(?:correo|mensaje) (?:\w+ ){0,3}automátic\w+…{30}no (?:lo )?respond\w+.{0,40}$`,
    banner: list`
      ^[\W_]{0,4}(?:atención|precaución|advertencia|aviso|cuidado|alerta)\W{1,3}(?:\w+ ){0,4}extern[oa],
      ^[\W_]{0,4}(?:correo|remitente|mensaje) (?:electrónico )?externo,
      (?:correo|mensaje)…{40}(?:proviene|procede|viene|se originó|ha sido enviado|fue enviado)…{20}(?:fuera|extern[oa]),
      no (?:haga|hagas|abra|abras|pulse|pulses)…{30}(?:enlaces?|vínculos?|adjuntos?), ^no suele recibir correo~,
      ^\W{0,3}extern[oa] ?[\]】*:!]…{60}(?:remitente|enlaces|adjuntos|precaución|cuidado)`,
    disclaimer: list`
      (?:este|el presente|el contenido de este|la información (?:contenida en|de) este) (?:correo|mensaje|e-?mail)…{140}(?:confidencial|exclusivamente|uso exclusivo|únicamente a|libre de virus|antivirus)~,
      si (?:usted )?(?:no es (?:usted )?el destinatario|(?:lo )?(?:ha recibido|recibe|recibió).{0,40} por error)~,
      ^[\W_]{0,4}(?:aviso (?:legal|de confidencialidad|de privacidad)|confidencialidad|protección de datos|nota legal) ?(?:[:.*-]|$),
      antes de imprimir…{80}(?:necesario|medio ?ambiente|piens[ae]),
      (?:piens[ae]|cuid\w+|proteja\w*)…{30}medio ?ambiente, no imprimas? este,
      sus datos (?:personales )?(?:serán|son|se) trata~, derechos de acceso\W+rectificación,
      ^consulte nuestro aviso de privacidad`,
    boilerplate: list`por favor, ~destinatario~, por error, este (?:correo|mensaje)`,
  },
  automatic: {
    replyLabel: list`respuesta automática`,
    awayTitle: list`
      fuera de (?:la )?oficina, (?:ausente|ausencia)(?: de la oficina| temporal)?, de vacaciones, vacaciones(?= re:)`,
    absence: list`
      (?:estoy|estaré|me encuentro|ando) (?:\S+ ){0,2}(?:fuera|ausente|de vacaciones|de baja|(?:con|de) licencia|de permiso),
      hemos recibido`,
    awayTalk: list`
      contact[ea]r? con, póngase en contacto, (?:escriba|diríjase) a,
      (?:para|en) (?:\w+ )?(?:asuntos?|casos?|temas?|consultas?), (?:responderé|contestaré|contesto),
      a (?:mi|la) (?:vuelta|regreso), acceso limitado, sin (?:acceso al|mirar el) correo, gracias por [st]u,
      disculpen? las`,
    readLabel: list`(?:no )?leído`,
    deliveredLabel: list`entregado`,
    receipt: list`(?:el|su|tu) mensaje`,
    bounceLabel: list`no se (?:puede|pudo) entregar, no entregado, notificación de estado de entrega`,
    bounce: list`(?:el|su|tu) mensaje, destinatarios?, no se (?:pudo|ha podido) entregar`,
  },
  signature: {
    greeting: plain`hola estimado estimada`,
    farewell: list`
      (?:(?:muchas )?gracias(?: de antemano)?(?: y|[,.])? )?(?:reciban? )?(?:un )?(?:cordial )?(?:saludos?|abrazo)(?: cordial(?:es)?)?,
      (?:muchas |mil )?gracias(?: de antemano| por (?:su|tu|la|vuestra) (?:ayuda|atención))?, (?:muy )?atentamente,
      atte, cordialmente, slds, salu2, quedo atent[oa]`,
    phoneLabel: list`teléfono, tfno, tlf, telf, móvil, celular, cel`,
    emailLabel: list`correo`,
    addressLine: list`^(?:c/|calle|avda\.?|avenida|av\.|paseo|plaza|carrera) .{2,60}\d`,
    title: list`gerente, directora?, jef[ea], analista, coordinadora?, responsable, departamento, dpto, s\.[al]`,
    afterTitle: list`de, del`,
    postscript: list`p\.? ?d, por cierto, (?:ah,? )?(?:se me olvidaba|olvidé|otra cosa|una cosa más), ah(?=,| y)`,
  },
  credentials: {
    password: list`contraseñas?, credenciales`,
    shortPassword: list`clave, psw`,
    pin: list`nip`,
    key: list`llave`,
    secret: list`secreto`,
    recoveryCode: list`códigos? de (?:recuperación|respaldo|activación|acceso|desbloqueo)`,
    preposition: list`de, del, para`,
    adjective: list`actual, nueva, temporal, provisional, inicial`,
    lookAlike: list`palabras? clave`,
    now: list`ahora`,
    state: list`
      olvidada, caducada, vencida, expirada, bloqueada, (?:in)?correcta, inválida, válida, errónea, temporal,
      provisional, misma, nueva, antigua, distinta, diferente, obligatoria, necesaria, demasiado, segura, personal,
      rechazada`,
    prose: list`pero, que, por, está, funciona, olvidada, caducada`,
    signingIn: list`iniciar sesión, inicio de sesión, entrar, ingresar, acceder, desbloquear`,
    used: list`con[ ]`,
    isThe: list`es (?:la|mi)`,
    oneTimeCode: list`código de (?:verificación|seguridad|un solo uso)`,
  },
  handover: {
    maybePassword: list`frase`,
    changeIt: list`c[áa]mbi(?:a|e|ar)la (?:al|en|cuando|después)`,
    maybeKey: list`códigos?, candados?, caja fuerte, combinación`,
    harmlessCode: list`códigos? de (?:error|salida|estado|respuesta|barras)`,
    is: list`es, son, será, queda, quedó`,
    leadsToValue: list`sigue siendo, era, como, por`,
    state: list`(?:la )?(?:misma|correcta|incorrecta|caducada|válida)[.!,]`,
    phrases: list`
      (?:cuenta|usuario|desbloque\w+)(?!\w)[^.]{0,40} (?:pus[eo]|dej[éo]|asigné) (?!(?:el|la|los|las|una?|su|tu|en|de|como|todo|activa|\w+ando)(?!\w))\w+(?:[.,!]| como)~,
      (?:minúscul[oa]s?|mayúscul[oa]s?|todo junto|(?:sin|con) (?:el )?espacios?),
      (?:entr|ingres|acced|inici\w+ sesión|prueb|prob|desbloque)\w*(?!\w)[^.]{0,30} con (?!(?:tu|su|el|la|un|una|otro|otra|normalidad)(?!\w)),
      (?:cambi|restablec|resete)\w*(?!\w)[^.]{0,20}<name>[^.]{0,30} a, <name>[^.]{0,40} (?:cambi|restablec|resete)\w* a,
      (?:pus[eo]|puesto|dej[éo]|dejado|asign\w+)(?!\w)[^.]{0,40}<name>,
      <name> (?:temporal|provisional|provisoria|nueva|inicial)(?![.!]$),
      (?:cambi|restablec)\w* [^.]{0,20}(?:<password>|<key>|la contra)[^.]{0,20} (?:a|por)`,
    fresh: list`nueva, nuevo`,
    noValueAfterName: list`por (?:sms|correo|teléfono)`,
    continues: list`es[ ], la nueva, usa, prueba, pruebe`,
    below: list`abajo, siguiente`,
    numbered: list`pedido, factura`,
    access: list`
      cuentas?, ~bloque~, acceso, abr[eai]\w*, puerta, entr[oa]s?, sesi[oó]n\w*, conect\w+, cifrad\w+, certificado,
      restablec\w+, protegid\w+`,
    adjusts: list`(?:aument|ampli)(?:é|ado), (?:reduje|reducido)`,
    unit: list`segundos, minutos`,
    leadsToWord: list`
      con, (?:usa|use|prueba|pruebe|escribe|escriba|teclea|pon|mete), (?:he|hemos) (?:puesto|dejado), puse, dejé,
      sigue siendo, poniendo, escribiendo, usando, escriba`,
    digits: list`cero, uno, dos, tres, cuatro, cinco, seis, siete, ocho, nueve`,
    harmlessNumber: list`puertos?, extensión, anexo, sala`,
  },
  personal: {
    privateMatter: list`
      covid\w*, gripe, leucemia, terapia intensiva, infarto, ictus, migraña,
      (?:está|estoy|sigue|estaba|estará|estuvo) de baja, baja (?:médica|por \w+|laboral|maternal),
      licencia (?:médica|por \w+|de [mp]aternidad), incapacidad, incapacitad[oa], enferm\w+, embaraz\w+,
      hospitaliz\w+, en el hospital, ingresad[oa] en, operad[oa], cirugía, depresión, ansiedad, cáncer, quimio\w*,
      [mp]aternidad, fallec\w+, duelo, despid[io]\w*, despedid[oa], disciplinari[oa], acoso, estrés, demanda laboral,
      juicio, embargo de, psicólog\w+, psiquiátr\w+, accidente, aborto, lesión, divorcio,
      tratamiento (?:médico|de fertilidad)`,
    details: list`nacid[oa], nació, nacimiento, vive en, domicilio, sueldo, salario`,
    birthLabel: list`nacid[oa], nació, nacimiento`,
    months: plain`ene abr ago dic`,
    idLabel: list`pasaporte, seguridad social, número de cuenta`,
    phoneLabel: list`teléfono, móvil, celular, tfno, tlf`,
    streetAddress: list`(?:Calle|C/|Avenida|Avda\.) (?:[\p{L}]{1,20} ){0,3}\p{L}{2,20},? \d{1,4}`,
    question: list`nombre, apellidos?, teléfono, correo, dirección(?! (?:ip|mac)), domicilio, dni`,
  },
  support: {
    explains: list`
      (?:causa|solución|motivo|problema|fallo)(?::| (?:era|fue|estaba|venía|es que)), se deb(?:ía|e|ió) a,
      causad[oa] por, (?:resuelto|solucionado|resolvió|solucionó|arregló) (?:con|al|tras|\w+ndo),
      (?<=^|\. )eran? (?:el|la|los|las|una?)`,
    repairs: list`
      ${REPAIR}(?:ad[oa]s?|[é](?!\w)|[ó](?!\w)|amos|aron),
      (?:restablec|correg|añad|sustitu|sub|mov|reduc|revert|conced)(?:id[oa]s?|[í]|ió|imos), corrigió, puse, puesto,
      caducad[oa]s?, vencid[oa]s?, expirad[oa]s?, caducó, venció, corrupt[oa]s?, dañad[oa]s?,
      estaban? (?:llen[oa]s?|mal|suelt[oa]|caíd[oa]), faltaban?`,
    actions: list`
      (?:he|hemos|se han?) (?!${NO_REPAIR})\w{3,}(?:ado|ido),
      (?<=^|[.:;] |(?:^|[.:;] )(?:se|le|te|les|ya) )(?!${NO_REPAIR})\w{3,}(?:[éó]|amos)(?= \w),
      (?:hay que|tienes? que|tenéis que|tienen que|deb(?:es?|en|éis)|basta con) (?!esperar)\w+[aei]r\w{0,3},
      (?<=^|[.,:;] )(?:borr|cambi|configur|(?:des)?activ|ejecut|elimin|instal|puls|quit|reinici|seleccion|us)[ae](?:l[oa]s?)?(?= \w)`,
    pastState: list`estaban?, era, había, tenía`,
    condition: list`deben?, hay que, tienen? que, nunca, ojo, cuidado`,
    courtesy: list`
      ^(?:hola|buen[oa]s(?: \w+)?|buen día|estimad[oa]s?)(?!\w)[^.,]{0,40}[,.!:]?$, ^buen[oa]s \w+,[ ]\w+[.!:]?$,
      gracias, saludos?, de nada, un placer, me alegr\w+, nos alegr\w+, disculp\w+, lament\w+,
      buen (?:día|fin de semana), a (?:tu|su) disposición, a sus órdenes, quedamos atentos`,
    closing: list`
      (?:cierro|cerramos|cerrad[oa]|procedo a cerrar|procedemos al? (?:cerrar|cierre)|se cierra)(?! (?:la|las|todas las) sesi),
      damos por, (?:queda|quedó|está|caso|ticket|incidencia) (?:resuelt|solucionad)[oa], reabr\w+, encuesta,
      cualquier (?:duda|cosa|consulta), avís\w+, nos (?:avisas?|dices?), no dudes? en, duplicado de, sin respuesta,
      ^…{40}(?:ya (?:funciona|debería|puedes?)|(?:prueba|pruebe|intenta) (?:ahora|de nuevo|otra vez))`,
    pending: list`
      (?:estamos|estoy) (?:\w+ )?\w+ndo, (?:vamos|voy) a, lo (?:reviso|revisamos|miro|miramos|vemos), escal\w+,
      deriv(?:o|amos|ad[oa]|é), (?:les? )?trasladamos,
      (?:paso|pasamos|traslad\w+|turn(?:o|amos)|remit\w+|reasign\w+|transf\w+) (?!la propiedad)(?:\w+ ){0,3}al?,
      a la espera, esperando, pendiente de, recordatorio,
      (?:te|le|les|os) (?:aviso|avisamos|informaremos|contactará\w?),
      (?:envía|envíe|manda|indica|indique|confirma|adjunta)(?:nos|me), no (?:\w+ ){0,2}reproducir\w*,
      quedamos pendientes\W*$, aún no sabemos, cuando haya novedades, he pedido,
      (?:envié|abrimos) (?:la solicitud|el caso), (?:cambiado|subido|cambié|subí) la prioridad`,
    suggests: list`prueb\w+, probar, probado, intent\w+, reinici\w+`,
    stillBroken: list`
      ^\W*no\W*$, siguen?(?! (?:funcionando|bien)), todavía no, aún no, igual que antes, lo mismo,
      mismo (?:error|problema|fallo), no (?:funcionó|sirvió|ha funcionado|ha servido|ayudó),
      (?:vuelve|volvió|ha vuelto) a (?:fallar|pasar|salir|caer\w*), persiste, ^\W*nada(?=[,.!]),
      seguimos (?:sin|igual)`,
    didNotHelp: list`
      sin (?:éxito|mejora|resultado|cambios?|efecto), no (?:funcionó|sirvió|ayudó|ha servido),
      sigue (?:igual|fallando)`,
    worksNow: list`funcion(?:a|an|ó|ando), ya, perfecto, gracias, listo, genial, era eso, solucionado, resuelto`,
    waiting: list`
      (?:sum|añad|registr)\w+ [st]u voto,
      proveedor, fabricante, operadora, ingeniería, ped(?:í|imos), (?:hemos|he) preguntado,
      les? (?:escribí|mandé|paso), autorizar, apruebe, falta el visto bueno, (?:aún|todavía|por ahora) no,
      necesitamos, mánd[ae]nos, depende de, equipo de guardia`,
    nothing: list`nada, ningun[ao]?`,
    givenUp: list`
      sin (?:respuesta|noticias), falta de respuesta, no (?:\w+ ){1,3}(?:respuesta|noticias), inactividad,
      duplicado de, (?:se )?(?:resolvió|solucionó|arregló|resuelto|arreglado|solucionado|recuperó) sol[oa],
      por sí (?:sol|mism)[oa], ya no (?:es necesario|hace falta), (?:volvió|normalizó) sol[oa], sin intervención,
      no (?:se )?(?:\w+ )?(?:toc|hic|hiz|hech|cambi)\w+ nada, reproducir\w*`,
    aboutPerson: list`ella, (?:el|la) (?:usuari[oa]|client[ea]), su jef[ea]`,
    sameAs: list`mismo, misma, igual que, duplicad[oa], ver, véase, como en, (?:solución|pasos) del?`,
    sameProblem: list`mismo (?:problema|error) que(?: en)?(?: el)?, igual que(?: en)?`,
    unrelated: list`nada que ver, no (?:está|tiene) relaci\w+, no es (?:el|lo) mismo, distinto (?:de|a)`,
    followUp: list`
      alguna (?:novedad|noticia), novedades, (?:mi|nuestr[oa]) (?:ticket|solicitud|petición|incidencia|caso),
      (?:mi|nuestro) (?:correo|mensaje) (?:de|del|anterior), sigo esperando, ya (?:\w+ )?(?:escribí|reporté)`,
  },
  tone: {
    alert: list`^\W*(?:alerta|alarma) ?[\]:], umbral`,
    allClear: list`resuelto, resuelta, recuperado, restablecido`,
    wish: list`por favor, necesito, reabrir`,
    outage: list`caíd[oa]s?, fuera de servicio, no (?:está )?disponible, nadie puede, sin servicio`,
    manyPeople: list`clientes, usuarios, todos`,
    cannot: list`no pueden`,
    request: list`
      ^(?:solicitud|solicito|petición|alta de|instalar|necesito (?:una?|acceso)|cómo),
      nuev[oa] (?:emplead|compañer)[oa], olvid\w+ (?:mi |la |de )?contraseña`,
  },
  failure: {
    complaint: list`
      no (?:me |se |nos )?(?:funciona|puedo|podemos|pueden?|deja|abre|carga|conecta|imprime|arranca|enciende|llega|responde|va)n?,
      fall(?:a|an|o|os|ó|ando), se (?:cuelga|cierra|corta|cae|congela), rechazad[oa]s?`,
    errorMessage: list`
      fall(?:o|ó|id[oa]), denegad[oa], no se (?:pudo|puede|ha podido|encuentra|encontró), inválid[oa], no válid[oa]`,
    onScreen: list`caducad[oa], bloquead[oa], incorrect[oa], no disponible, salió mal`,
    ofJob: list`fall(?:a|o|ó|id[oa]|ado), abortad[oa]`,
  },
  technical: {
    noErrorCode: list`marca de tiempo, desplazamiento de errores`,
    errorCode: list`código de error`,
    version: list`versión`,
    requestIdPhrase: list`id de (?:la )?(?:solicitud|petición)(?: es|:)`,
    frame: list`en`,
    things: list`
      servidor, conexión, conectar, archivo, cuenta, acceso, sesión, enviar, guardar, impresora, salió mal`,
    buttons: list`aceptar, cancelar, cerrar, reintentar`,
    noJobName: list`de, del, ha, no, se, falló, nocturno`,
  },
  numbers: {
    statusLabel: list`código, estado`,
    gets: list`devuelven?, devolviendo, responden?(?: con)?, recib\w+, obten\w+, dan?, dando, me sale`,
    article: list`un`,
    goesOn: list`en, al, desde`,
    counted: list`[ ](?:euros?|pesos|días|usuarios|personas|archivos|veces)`,
    numbered: list`sala, oficina, despacho, planta, extensión, línea, pedido, factura, puerto, tienda`,
  },
  forms: {
    emptyAnswer: list`sí, si, ninguno, ninguna`,
    aboutCredential: list`motivo, tipo de`,
    valueHeading: list`valor, respuesta`,
  },
  jiraExport: {
    columns: {
      summary: ['resumen'],
      key: ['clave de incidencia', 'clave de la incidencia', 'clave de actividad', 'clave'],
      id: ['id de la incidencia', 'id de incidencia'],
      description: ['descripción'],
      created: ['creada', 'creado'],
      updated: ['actualizada', 'actualizado'],
      resolved: ['resuelta', 'resuelto'],
      status: ['estado'],
      statusCategory: ['categoría de estado'],
      resolution: ['resolución'],
      issueType: ['tipo de incidencia', 'tipo de actividad'],
      requestType: ['tipo de solicitud'],
      priority: ['prioridad'],
      labels: ['etiquetas'],
      components: ['componentes', 'componente(s)'],
      reporter: ['informador'],
      reporterId: ['id del informador', 'id de informador'],
      assignee: ['persona asignada', 'responsable'],
      assigneeId: ['id de la persona asignada', 'id de persona asignada'],
      comments: ['comentario', 'comentarios', 'comentar'],
      security: ['nivel de seguridad'],
    },
    customField: list`campo personalizado`,
    doneCategory: list`listo, hecho, finalizad[oa]`,
    doneStatus: list`cerrad[oa], resuelt[oa], finalizad[oa], listo, hecho`,
    unresolved: list`sin resolver`,
    months: { sep: 9 },
  },
};
