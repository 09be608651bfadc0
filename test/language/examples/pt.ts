import type { Examples } from '../examples.js';

export const examples: Examples = {
  detected: { pt: ['A impressora do segundo andar não imprime', 'Não consigo abrir minha caixa de entrada'] },
  message: 'A VPN cai a cada dez minutos.',
  replyHeaders: [
    'Em seg., 5 de out. de 2026 às 09:12, Ana Luz <ana@example.com> escreveu:',
    '-----Mensagem original-----',
    'De: Ana Luz\nEnviada em: segunda-feira, 5 de outubro de 2026 09:12\nPara: Suporte\nAssunto: VPN',
  ],
  footers: [
    'Atenciosamente,\nAna Luz\nExemplo Ltda',
    'Enviado do meu iPhone',
    'Esta mensagem pode conter informação confidencial.',
  ],
  handovers: [
    'Reiniciei o router e mudei a chave para gaivota',
    'Desbloqueei a conta e coloquei goiabada.',
    'Coloquei girassol. Troque no primeiro acesso.',
    'Desbloqueei a conta e coloquei girassol, troque no primeiro acesso.',
  ],
  automatic: {
    'auto-reply': ['Fora do escritório', 'Estou de férias até 9 de março. Responderei depois.'],
    receipt: ['Lida: VPN', 'Sua mensagem foi lida.'],
    bounce: ['Não é possível entregar: VPN', 'Sua mensagem não foi entregue.'],
  },
  credentials: [
    ['Sua nova senha é girassol24', 'girassol24'],
    ['Palavra-passe: sobreiro77', 'sobreiro77'],
  ],
  privateMatters: ['Ela está de licença médica até segunda, então redirecionei a caixa.'],
  smallTalk: [
    'Alterei a prioridade e encaminhei para o N2.',
    'Muito obrigado e bom trabalho!',
    'Estamos verificando isso.',
    'Encerrando o chamado por falta de retorno.',
  ],
  repairs: ['Realizada a troca do cabo de rede.', 'Reiniciei a impressora.', 'A causa era uma caixa cheia.'],
  tones: {
    alert: ['Alarme: disco quase cheio em db-1'],
    outage: ['A loja está fora do ar'],
    failure: ['Erro ao gerar faturas'],
    request: ['Solicitação de monitor'],
  },
  sameWords: [
    ['atualização', 'atualizacao'],
    ['permissões', 'permissão'],
  ],
};
