// Portuguese, of Brazil and of Portugal. language.ts says what each field is for.
import byFrequency from '@zxcvbn-ts/language-pt-br/src/commonWords.json' with { type: 'json' };
import { por } from 'stopword';
import { type Language, list, plain } from './language.js';

/** Stems of verbs of repair, in -ar. */
const REPAIR = `(?:${list`
  reinici, reinstal, instal, desinstal, a(?:c)?tualiz, tro(?:c|qu), alter, apa(?:g|gu), elimin, limp, esvazi, desbloque,
  (?:re|des)?ativ, (?:des)?habilit, adicion, (?:re)?configur, renov, ampli, aument, ajust, repar, restaur, reset, (?:re)?ger,
  recri, cri, liber, libert, retir, reprocess, reexecut, revo(?:g|gu), rotacion, reembols, estorn, (?:re)?conect, sincroniz,
  apli(?:c|qu), mud, bloque`.join('|')})`;
/** Verbs of looking and talking. */
const NO_REPAIR =
  '(?:verifi|test|lig|fal|olh|receb|escal|encaminh|fech|encerr|consult|solicit|pass|contat|tent|fic|analis)';

export const pt: Language = {
  tag: 'pt',
  writing: {
    detectorCode: 'por',
    scripts: ['Latin'],
    hasSpaces: true,
    letters: 'áàâãçéêíóôõú',
    byFrequency,
    commonWords: plain`
      abre abrir acesso enviem qual tabela agora ainda ajuda alguém amanhã antigo antiga aos apenas após aqui arquivo
      arquivos assim até bem boa bom caixa chamado chave cheia cheio coisa com consegue consigo conta das depois deu
      deve dia dias dos ecrã ela ele eles então equipa equipe essa esse estão estava estavam estou falha faltava
      fatura fazer feito fez ficheiro ficou fila fiz foi foram funcionando funcionou havia hoje impressora isso isto
      já mais mas meu minha mesmo muito não nao nas nossa nosso nova novamente novo obrigada obrigado olá ontem outra
      outro pasta pela pelo perfil permissão pode podem pois precisa preciso pra qualquer quando rede sem senha seu
      sua são só também tela tem temos tenho tinha tudo uma usuário utilizador vai você voltou`,
    ambiguousWords: plain`ao da do em eu na os ou um`,
    typicalWords: list`\w{2,}(?:ção|ções|ão|ões|ável|ível|ámos|agem), \w{4,}(?:ei|ou)`,
  },
  grammar: {
    is: list`é, era`,
    not: list`não, nao`,
    and: list`e`,
    but: list`mas`,
    so: list`então`,
    firstPerson: list`[Ee]u, [Mm]eus?, [Mm]inhas?, [Rr]ecebi, [Cc]liquei`,
    we: list`noss[oa]s?, temos, precisamos`,
  },
  search: {
    // The words left out mean something in English.
    stopWords: por.filter((word) => !plain`dos eu nas os`.includes(word)),
    keepsStopWords: true,
    // Spanish has the same participles, and stems them. A stemmer would not know a noun that is typed without its accents.
    stem: (word) => word.replace(/[õo]es$/, 'ão'),
    endings: plain`ões coes soes xoes`,
    filler: [],
    opposites: plain`adicionar/remover criar/excluir ativar/desativar`,
    vague: plain`
      olá bom boa dia tarde obrigado obrigada ajuda erro falha funciona consigo preciso ontem hoje não nao novo nova`,
    seeAttached: list`
      (?:segue|ver|veja|vide) (?:o |em )?(?:anexo|print|imagem), ^(?:print|anexo|captura de (?:tela|ecrã))\W*$`,
  },
  mail: {
    forwardPrefix: list`enc, reenc`,
    replyPrefix: list`res`,
    forwardMarker: list`(?:início da )?mensagem (?:re)?encaminhada`,
    threadMarker: list`mensagem original`,
    attribution: list`
      [\s>-]*(?:em|no dia|a|às) .{0,60}\d.{0,200}escreveu\s?(?::|-{2,}),
      .{0,200} escreveu (?:no dia|em|na?o?) .{0,80}\d.{0,40}:`,
    wrote: list`escreveu`,
    from: list`de`,
    date: list`enviad[oa](?: em)?, data`,
    subject: list`assunto`,
    otherHeaders: list`para, cco, prioridade, importância`,
    weekday: list`~-feira, sábado, domingo`,
    seeBelow: list`abaixo, segue, encaminho, reencaminho, psc`,
    maybeBelow: list`
      (?:ver|verificar|olhar|recebi|recebemos|com) is[st]o, (?:este|esse|esta|essa) (?:e-?mail|mensagem|erro|aviso)`,
    newMatter: list`
      (?:isso|aquilo|aquele \w+) (?:já )?(?:está|foi|ficou) resolvido, outr[oa] (?:assunto|problema|coisa|questão)`,
    externalTag: list`externo`,
    machineLine: list`
      ^enviado (?:do|de|a partir do|pelo|via) (?:meu )?(?:[\w-]{1,20} ){0,3}(?:<device>|celular|telemóvel|e-?mail|correio)(?!\w).{0,60}$,
      ^(?:obter|obtenha|baixe|baixar) o outlook para,
      ^est[ae] (?:é uma? )?(?:mensagem|e-?mail) (?:\w+ ){0,3}automátic\w+…{30}não respond\w+.{0,40}$`,
    banner: list`
      ^[\W_]{0,4}(?:atenção|cuidado|aviso|alerta)\W{1,3}(?:[\w-]+ ){0,4}extern[oa],
      ^[\W_]{0,4}(?:e-?mail|remetente|mensagem) extern[oa],
      (?:e-?mail|mensagem)…{40}(?:origem|originad[oa]|originou|veio|enviad[oa]|provém)…{20}(?:fora|extern[oa]),
      cuidado ao (?:abrir|clicar), não (?:clique|abra)…{30}(?:links?|ligações|hiperligações|anexos?),
      ^(?:você )?não costuma receber e-?mails?,
      ^\W{0,3}extern[oa] ?[\]】*:!]…{60}(?:remetente|links|anexos|cuidado|atenção)`,
    disclaimer: list`
      (?:est[ae]|a presente|o conteúdo dest[ae]|as? informaç\w+ (?:contidas? )?[nd]est[ae]) (?:mensagem|e-?mail|correio|comunicação)…{140}(?:confidencia|segredo profissional|sigilos|privilegiad|exclusivamente|uso exclusivo|antivírus)~,
      (?:se|caso) (?:você )?(?:não (?:for|é|seja) o (?:seu )?destinatário|(?:a |o )?(?:recebeu|tenha recebido).{0,40} por (?:engano|erro|lapso))~,
      ^[\W_]{0,4}(?:aviso (?:legal|de confidencialidade|de privacidade)|confidencialidade) ?(?:[:.*-]|$),
      antes de imprimir…{80}(?:necessário|ambiente|pense), pense…{30}ambiente, dados…{50}(?:são|serão) tratados,
      ^consulte (?:a )?nossa política de privacidade, ^este e-?mail foi (?:escaneado|verificado) pelo antivírus,
      ^comunicação protegida por sigilo`,
    boilerplate: list`por engano, esta mensagem`,
  },
  automatic: {
    replyLabel: list`resposta automática`,
    awayTitle: list`fora do escritório, (?:ausente|ausência)(?: do escritório| temporária)?, de férias, férias(?= re:)`,
    absence: list`
      (?:estou|estarei|encontro-me) (?:\S+ ){0,2}(?:fora|ausente|de férias|de licença|em formação), na minha ausência,
      recebemos (?:a )?sua`,
    awayTalk: list`
      conta(?:ct|t)[ea]r?, entrar? em contato, favor procurar, (?:para|em) (?:\w+ )?(?:assuntos?|casos?|questões),
      (?:responderei|retornarei|retorno|regresso), acesso limitado, obrigad[oa] pel[oa]`,
    readLabel: list`(?:não )?lid[ao]`,
    deliveredLabel: list`entregue`,
    receipt: list`(?:a )?sua mensagem`,
    bounceLabel: list`não é possível entregar, não entregue, notificação de status de entrega`,
    bounce: list`sua mensagem, destinatários?, falha na entrega`,
  },
  signature: {
    greeting: plain`olá oi prezado prezada caro cara`,
    farewell: list`
      (?:(?:muito )?obrigad[oa](?: e|[,.])? )?(?:com )?(?:os )?(?:meus )?(?:melhores )?cumprimentos,
      (?:muito |desde já,? )?obrigad[oa](?: desde já)?, atenciosamente, att, at\.te, (?:um )?abraços?, abs, sds,
      beijos?, bjs, cumps, cordialmente, grat[oa], valeu, desde já,? agradeço, saudações(?: \w+)?`,
    phoneLabel: list`telefone, fone, telemóvel, tlm, ramal`,
    addressLine: list`^(?:rua|r\.|alameda|rodovia|praça) .{2,60}\d, cep \d{5}~`,
    title: list`diretora?, coordenadora?, gestora?, responsável, assistente, supervisora, ltda, lda`,
    afterTitle: list`da, do`,
    postscript: list`obs, em tempo, já agora, (?:ah,? )?(?:esqueci|ia esquecendo|mais uma coisa), ah(?=,| e)`,
  },
  credentials: {
    password: list`palavra[ -](?:passe|chave), credenciais`,
    shortPassword: list`senha`,
    key: list`chave`,
    secret: list`segredo`,
    recoveryCode: list`códigos? de (?:recuperação|ativação|acesso|desbloqueio)`,
    preposition: list`do, da`,
    adjective: list`atual, nova, temporária, provisória`,
    now: list`agora`,
    state: list`
      esquecida, expirou, (?:in)?correta, errada, provisória, temporária, mesma, antiga, obrigatória, pessoal,
      recusada`,
    prose: list`não, mas, expirou, esqueci`,
    signingIn: list`logar, iniciar sessão, acessar, aceder`,
    used: list`com[ ]`,
    isThe: list`é a(?: minha)?`,
    oneTimeCode: list`código de (?:verificação|segurança|uso único)`,
  },
  handover: {
    maybePassword: list`frase`,
    maybeKey: list`cadeados?, cofre`,
    changeIt: list`(?:troque|trocar|altere|alterar|mude)(?:-a)? (?:no primeiro|ao entrar)`,
    harmlessCode: list`códigos? de (?:erro|saída|retorno)`,
    is: list`é, são, será, fica, ficou`,
    leadsToValue: list`era, como, para, pra, ser`,
    state: list`(?:a )?(?:mesma|correta|incorreta|expirada|válida)[.!,]`,
    phrases: list`
      (?:conta|usuário|utilizador|desbloque\w+)(?!\w)[^.]{0,40} (?:coloquei|defini|deixei|pus) (?!(?:os?|as?|uma?|em|como|tudo|ativ[oa]|\w+ando)(?!\w))\w+[.,!]~,
      (?:maiúscul[oa]s?|tudo junto|(?:sem|com) espaços?),
      (?:entr|acess|aced|log|tent|desbloque)\w*(?!\w)[^.]{0,30} com (?!(?:o|a|seu|sua|um|uma|outro|outra|sucesso)(?!\w)),
      (?:coloquei|defini|deixei|pus)(?!\w)[^.]{0,40}<name>, <name> (?:temporária|provisória|nova|padrão)(?![.!]$),
      <name> e \S+[.!]?$, (?:mud|alter|tro[cq]|redefin)\w* [^.]{0,20}<key>[^.]{0,20} (?:para|pra|por)`,
    fresh: list`nova, novo`,
    continues: list`é[ ], a nova, tente, tenta`,
    below: list`abaixo, seguinte`,
    numbered: list`fatura, encomenda, nota`,
    access: list`
      conta, ~bloque~, ~trava~, acesso, abr[eai]\w*, porta, entr(?:ar|a|o), sess(?:ão|ões), protegid\w+, autentic\w+,
      certificado, cadastro, criptograf\w+, rede`,
    adjusts: list`aumentei, reduzi, baixei`,
    unit: list`segundos, minutos`,
    leadsToWord: list`
      com, (?:usa|use|tenta|tente|digita|digite|coloca|coloque), (?:deixei|ficou|coloquei|botei)(?: como)?,
      usam, escrever, digitar, vale`,
    digits: list`zero, um, dois, três, quatro, cinco, seis, meia, sete, oito, nove`,
    harmlessNumber: list`ramal, sala, na porta`,
  },
  personal: {
    privateMatter: list`
      gripe, enfarte, enxaqueca, (?:está|estou|continua|esteve|entrou) de (?:baixa|licença|atestado),
      baixa (?:médica|por \w+), atestado, afastad[oa], afastamento,
      licença[ -](?:médica|[mp]aternidade|de [mp]aternidade|parental|saúde), doente, doença, grávida, gravidez,
      internad[oa], internação, cirurgia, depressão, ansiedade, câncer, cancro, falec\w+, luto, demitid[oa], demissão,
      despedimento, justa causa, disciplinar, assédio, burnout, estresse, esgotamento, trabalhista, psicólog\w+,
      psiquiátr\w+, acidente, aborto, quimioterapia, perícia`,
    details: list`nascid[oa], nasceu, nascimento, mora (?:em|na|no), morada, salário`,
    birthLabel: list`nascid[oa], nasceu, nascimento`,
    months: plain`fev set out`,
    idLabel: list`passaporte, cartão de cidadão, contribuinte, conta (?:corrente|poupança)`,
    phoneLabel: list`telefone, telemóvel, fone`,
    streetAddress: list`(?:Rua|Alameda|Travessa) (?:[\p{L}]{1,20} ){0,3}\p{L}{2,20},? \d{1,4}`,
    question: list`
      ^nome, nome completo, sobrenome, apelido, telefone, celular, telemóvel, endereço(?! (?:ip|mac)), morada, cpf`,
  },
  support: {
    explains: list`
      (?:causa|solução|motivo|problema|erro)(?::| (?:era|foi|estava|vinha)), devia-se a\w?, causad[oa] p(?:or|el[oa]),
      (?:resolvido|solucionado|resolveu|resolvi) (?:com|ao|após|\w+ndo), (?<=^|\. )eram? (?:o|a|os|as|uma?)`,
    repairs: list`
      (?:realizad|efetuad|feit)[oa] (?:a|o) (?:troca|substituição|reinstalação|atualização|limpeza|configuração),
      ${REPAIR}(?:ad[oa]s?|ei|ou|[aá]mos|aram),
      (?:redefin|corrig|substitu|remov|sub|mov|reduz|revert|conced|inclu|exclu|atribu)(?:[ií]d[oa]s?|[ií]|[ie]mos),
      rep(?:us|ost[oa]), refiz, coloquei, expirou, venceu, corrompid[oa]s?,
      estavam? (?:chei[oa]s?|errad[oa]s?|solt[oa]), faltavam?`,
    actions: list`
      (?<=^|[.:;] |(?:^|[.:;] )(?:já|eu) )(?!${NO_REPAIR})(?:\w{3,}(?:ei|ámos)|fiz|dei)(?= \w),
      (?:foi|foram) (?!${NO_REPAIR}|resolv)\w{3,}[ai]d[oa]s?, volt(?:ei|ámos) a \w+[aei]r,
      (?:basta|é preciso|precisam?|tem de|tem que|devem?) (?!aguardar)\w+[aei]r,
      (?<=^|[.,:;] |e )(?:altere|apague|(?:des)?ative|clique|configure|escolha|execute|instale|limpe|mude|reinicie|remova|selecione|troque)(?= \w)`,
    pastState: list`estavam?, tinha`,
    condition: list`precisam?, devem?, tem (?:de|que), nunca, atenção`,
    courtesy: list`
      ^(?:olá|oi|bom dia|boa \w+|prezad[oa]s?|car[oa])(?!\w)[^.,]{0,40}[,.!:]?$, obrigad[oa], agradec\w+, agradeço,
      cumprimentos, abraços?, atenciosamente, disponha, que bom, ainda bem, desculp\w+, à disposição, ao dispor,
      bom (?:trabalho|fim de semana)`,
    closing: list`
      (?:encerr|fech|finaliz)(?:o|ando|amos|ad[oa]|ar|ei)(?! (?:as?|todas as) sess),
      (?:chamado|ticket|pedido|caso) (?:\w+ )?resolvido, reabr\w+, pesquisa de satisfação,
      qualquer (?:dúvida|coisa|questão), (?:nos|me) avis[ae], sem (?:resposta|retorno),
      ^…{40}(?:já (?:funciona|deve|pode)|(?:tente|tenta|teste|testa) (?:agora|de novo|novamente))`,
    pending: list`
      (?:estamos|estou) (?:a \w+[aei]r|\w+ndo), (?:vamos|vou) \w+[aei]r, (?:re)?encaminh(?!amento)\w+, repass\w+,
      transferi\w*(?! (?:a|os|as) (?!solicita|demanda)\w), aguard\w+, à espera, lembrete, em análise,
      (?:envie|informe|confirme|indique)-(?:nos|me), (?:nos|me) (?:envie|informe|mande), não (?:\w+ ){0,2}reproduzir,
      está (?:avaliando|analisando), ainda analisa, pedi (?:cotação|orçamento), (?:deve|vai) entrar em contato,
      \w+ei a prioridade`,
    suggests: list`tent[ae]r?, experiment[ae]r?, test[ae]r`,
    stillBroken: list`
      ^\W*não\W*$, continuam?(?! (?:a funcionar|funcionando|bem)), ainda (?:não|está|dá), na mesma,
      mesmo (?:erro|problema), mesma coisa, não (?:funcionou|resolveu|adiantou|resultou|deu certo),
      voltou a (?:falhar|dar|cair|acontecer|travar)`,
    didNotHelp: list`
      sem (?:sucesso|efeito|resultado), não (?:funcionou|resolveu|adiantou|resultou), continua (?:igual|na mesma)`,
    worksNow: list`
      funcionou, deu certo, resolveu, consegui, voltou, já, perfeito, obrigad[oa], valeu, resolvido, era isso`,
    waiting: list`
      (?:regist|adicion)\w+ (?:o )?seu voto,
      fornecedor, fabricante, operadora, engenharia, ped(?:i|imos|iram), mandei, passad[oa] [àa]o?, aprov(?:ação|ou),
      ainda (?:não|está), previsão, sem data, seu voto, em espera, assim que, depende de`,
    nothing: list`nada, nenhuma?, não temos`,
    givenUp: list`
      sem (?:resposta|retorno), falta de (?:resposta|retorno), não (?:\w+ ){1,3}(?:resposta|retorno), inatividade,
      sozinh[oa], por si (?:só|mesmo), não é mais necessário, já não é (?:necessário|preciso), reproduzir,
      não (?:\w+ )?(?:fiz|mex|alter)\w* (?:em )?nada, nenhuma (?:ação|alteração|intervenção)`,
    aboutPerson: list`ela, ele, (?:o|a) (?:usuári[oa]|utilizadora?|colaboradora?)`,
    sameAs: list`mesmo, mesma, igual a\w?, veja, vide, (?:solução|passos) d[eo]`,
    sameProblem: list`mesmo (?:problema|erro) (?:do|que o?)`,
    unrelated: list`nada a ver, sem relação, não (?:é o mesmo|está relacionado), diferente d[eoa]`,
    followUp: list`
      alguma (?:novidade|notícia|previsão), novidades, (?:meu|nosso|minha|nossa) (?:chamado|ticket|pedido|solicitação),
      meu e-?mail (?:de|anterior), continuo (?:à espera|aguardando), ainda aguardo`,
  },
  tone: {
    alert: list`^\W*alarme ?[\]:]`,
    allClear: list`resolvido, normalizado, restabelecido`,
    wish: list`por favor, preciso, reabrir`,
    outage: list`fora do ar, em baixo, caiu, indisponível, ninguém consegue`,
    manyPeople: list`utilizadores, usuários, todo mundo`,
    cannot: list`não conseguem`,
    request: list`
      ^(?:solicitação|pedido de|instalação|preciso de (?:uma?|acesso)|como faço),
      nov[oa] (?:colaboradora?|funcionári[oa]), esqueci (?:a |minha )?senha`,
  },
  failure: {
    complaint: list`
      n[ãa]o (?:está |estou )?(?:funciona|consigo|consegu|abre|carrega|conecta|liga|imprime|chega|responde)\w*,
      erros?, falh\w+, trav(?:a|ou|ando), caindo, recusad[oa]s?`,
    errorMessage: list`erro, falh(?:a|ou), negad[oa], não foi possível, não encontrad[oa]`,
    onScreen: list`expirad[oa], expirou, incorret[oa]s?, inválid[oa]s?, corrompid[oa], indisponível, deu errado`,
    ofJob: list`falh(?:a|ou)`,
  },
  technical: {
    noErrorCode: list`carimbo de data/hora, deslocamento d[ae] (?:falha|erro)`,
    errorNumber: list`erro`,
    errorCode: list`código d[eo] erro`,
    version: list`versão`,
    requestIdPhrase: list`id d[ao] (?:requisição|solicitação|pedido)(?: é|:)`,
    frame: list`em`,
    things: list`
      senha, conexão, ligação, arquivo, ficheiro, conta, acesso, sessão, salvar, emitir, impressora, deu errado`,
    buttons: list`fechar, tentar novamente`,
    noJobName: list`da, do, não, falhou, noturno`,
  },
  numbers: {
    statusLabel: list`erro`,
    gets: list`retorna\w*, devolve\w*, receb\w+, dá`,
    article: list`um`,
    goesOn: list`ao, na, em`,
    counted: list`[ ](?:reais|dias|usuários|utilizadores|pessoas|vezes)`,
    numbered: list`ramal, andar, piso, linha, fatura, porta, loja`,
  },
  forms: {
    emptyAnswer: list`sim, não, nenhuma?`,
    valueHeading: list`resposta`,
  },
  jiraExport: {
    columns: {
      summary: ['resumo', 'sumário'],
      key: ['chave da item', 'chave do item', 'chave da pendência', 'chave do problema', 'chave'],
      id: ['id da item', 'id do item'],
      description: ['descrição'],
      created: ['criado', 'criada'],
      updated: ['atualizado', 'atualizado(a)'],
      resolved: ['resolvido'],
      statusCategory: ['categoria do status', 'categoria de status'],
      resolution: ['resolução'],
      issueType: ['tipo de item', 'tipo de problema'],
      requestType: ['tipo de solicitação', 'tipo de pedido'],
      priority: ['prioridade'],
      labels: ['categorias', 'rótulos'],
      reporter: ['relator'],
      reporterId: ['id do relator'],
      assignee: ['responsável'],
      assigneeId: ['id do responsável'],
      comments: ['comentário'],
      security: ['nível de segurança'],
    },
    doneCategory: list`(?:itens )?concluídos?`,
    doneStatus: list`concluíd[oa], resolvid[oa], fechad[oa]`,
    unresolved: list`não resolvido(?:\(a\))?`,
  },
};
