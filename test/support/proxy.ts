import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { afterwards } from './suite.js';

/** A TCP relay in front of the database at `url`, whose connections can be refused or go silent. */
export async function startProxy(url) {
  const { hostname, port } = new URL(url);
  const pairs = new Set();
  let isRefusing = false;
  const cutAll = () => {
    for (const pair of pairs) for (const socket of pair) socket.destroy();
    pairs.clear();
  };
  const server = createServer((client) => {
    if (isRefusing) return client.resetAndDestroy();
    const upstream = connect(Number(port), hostname);
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ])
      from.on('error', () => to.destroy()).pipe(to);
    pairs.add([client, upstream]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterwards(() => cutAll() ?? server.close());
  return {
    url: Object.assign(new URL(url), { port: server.address().port }).href,
    refuse(value = true) {
      isRefusing = value;
      if (value) cutAll();
    },
    /** The open connections stay open and carry nothing more. New ones work. */
    silence() {
      for (const pair of pairs) for (const socket of pair) socket.unpipe().pause();
    },
  };
}
