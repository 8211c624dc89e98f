import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { pack } from '../../src/apps/studio/wire.ts';
import { runStudio } from '../preview/chromium.mjs';
import { smallDeck } from '../preview/support.ts';
import { makeDeck } from '../support/deck.ts';
import { fileIn } from './support.ts';

const folder = smallDeck();
let studio;
beforeAll(async () => {
  studio = await runStudio(inject('cli'), folder);
});
afterAll(() => studio.stop());

/** Asks to write a file as the page does, but for the headers that are given. */
async function write(name, { method = 'POST', path = '/call', ...others } = {}) {
  const { origin, hash } = new URL(studio.url);
  const all = { origin, authorization: `Bearer ${hash.split('=')[1]}`, ...others };
  const headers = Object.fromEntries(Object.entries(all).filter(([, value]) => value));
  const body = method === 'GET' ? undefined : pack({ id: name, name: 'files.write', args: { path: name, text: 'x' } });
  const [response] = await once(request(origin + path, { method, headers }).end(body), 'response');
  response.destroy();
  return [response.statusCode, fileIn(folder, name)];
}

test('a write needs the token and the Origin of its own page, on loopback', async () => {
  expect(studio.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[0-9a-f]{32}$/);
  expect(await write('own.txt')).toEqual([200, 'x']);
  for (const [status, change] of [
    [401, { authorization: '' }],
    [401, { authorization: `Bearer ${'0'.repeat(32)}` }],
    [401, { authorization: '', path: '/events' }],
    [403, { origin: '' }],
    [403, { origin: 'null' }],
    [403, { origin: 'http://127.0.0.1:1' }],
    [403, { origin: 'http://example.test', host: 'example.test' }],
    [403, { 'sec-fetch-site': 'same-site' }],
    [405, { method: 'GET' }],
    [404, { method: 'GET', path: '/cards.yaml' }],
  ])
    expect(await write('other.txt', change), JSON.stringify(change)).toEqual([status, undefined]);
});

test('the page allows no script but its own, and holds no token', async () => {
  const response = await fetch(studio.url);
  expect(response.headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';/);
  expect(await response.text()).not.toContain(studio.url.split('=')[1]);
});

test('a new name becomes a folder, unless it looks like a file', async () => {
  const parent = makeDeck();
  expect(await (await runStudio(inject('cli'), join(parent, 'my-game'))).stop()).toBe(0);
  expect(existsSync(join(parent, 'my-game'))).toBe(true);
  await expect(runStudio(inject('cli'), join(parent, 'crads.csv'))).rejects.toThrow(/status 2: .*there is no file/);
});
