// A chat, pager, schedule, log or model service on loopback.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** `answers` are used up in turn, and then `usual` answers. One is [status, body, headers], 'drop' or 'hang'. */
export async function startService(usual = [200, 'ok'], clock = Date.now) {
  const service = { calls: [], answers: [], usual };
  const server = createServer(async (request, response) => {
    const sent = await text(request).catch(() => '');
    const answer = service.answers.shift() ?? service.usual;
    service.calls.push({
      at: clock(),
      url: request.url,
      headers: request.headers,
      sent,
      json: sent.startsWith('{') && JSON.parse(sent),
      status: answer[0],
    });
    if (answer === 'hang') return;
    if (answer === 'drop') return request.socket.destroy();
    const [status, body = '', headers = {}] = answer;
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return Object.assign(service, {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  });
}
