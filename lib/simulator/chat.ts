import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';

export interface Chat {
  url: string;
  messages: string[];
  close(): void;
}

/** A Slack webhook on loopback. */
export async function startChat(): Promise<Chat> {
  const messages: string[] = [];
  const app = new Hono().post('/', async (c) => {
    messages.push((await c.req.json<{ text: string }>()).text);
    return c.text('ok');
  });
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }) as Server;
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, messages, close: () => server.close() };
}
