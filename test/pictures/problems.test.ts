import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { describe, expect, it, vi } from 'vitest';
import { diagnosticsOf, makeDeck, memoryDeck, scrollwork } from '../support/deck.ts';
import { testHost } from '../support/host.ts';
import { BLUE, built, expectColours, firstCard, grainy, plain, withFace } from './support.ts';

const deckWith = (art, files, newDeck = memoryDeck) =>
  newDeck(
    withFace('<icon name="{{art}}" size="1in"/>', {
      'cards.yaml': `cards:\n  - name: One\n    art: ${art}\n`,
      ...files,
    }),
  );

describe('check', () => {
  it('warns of a missing picture where the card names it, and suggests a file', async () => {
    expect(await diagnosticsOf(deckWith('art/knigt.png', { 'art/knight.png': '' }))).toMatchObject([
      { code: 'missing-picture', severity: 'warning', file: 'cards.yaml', line: 3, hint: 'did you mean "knight.png"?' },
    ]);
  });

  it('warns of it once under a rules model', async () => {
    const files = {
      'rules.yaml': 'fields:\n  art: art\n',
      'cards.yaml': 'rules: rules.yaml\ncards:\n  - {name: One, art: a.png}',
    };
    expect(await diagnosticsOf(deckWith('', files))).toMatchObject([{ code: 'missing-picture', line: 3 }]);
  });

  it('gives the dpi of a picture with too few pixels, and writes nothing', async () => {
    const folder = deckWith('a.png', { 'a.png': await plain(72, 36).png().toBuffer() }, makeDeck);
    const [warning, ...others] = await diagnosticsOf(folder);
    expect([warning.code, warning.card, warning.line, others]).toEqual(['low-resolution', 'one', 3, []]);
    expect(`${warning.message} ${warning.hint}`).toMatch(/ 72 dpi.*300 × 150/);
    expect(readdirSync(folder).sort()).toEqual(['a.png', 'cards.yaml', 'templates']);
    expect(await diagnosticsOf(deckWith('a.png', { 'a.png': await plain(200, 100).png().toBuffer() }))).toEqual([]);
  });

  it('names the cards whose picture is damaged', async () => {
    const cards = 'cards: [{ name: Sound }, { name: Knight, art: art/k.png }]\n';
    const folder = memoryDeck({ 'cards.yaml': cards, 'art/k.png': 'no picture' });
    expect(await diagnosticsOf(folder)).toMatchObject([{ code: 'broken-picture', card: 'knight' }]);
  });

  it.each(['png', 'jpeg', 'webp', 'avif', 'tiff'])('names a %s that is cut short, as build does', async (format) => {
    const whole = await grainy(210, 210)
      .toFormat(format, format === 'avif' ? { effort: 0 } : {})
      .toBuffer();
    const folder = deckWith(`a.${format}`, { [`a.${format}`]: whole.subarray(0, whole.length * 0.7) });
    expect(await diagnosticsOf(folder)).toMatchObject([{ code: 'broken-picture', file: `a.${format}` }]);
    expect(await scrollwork('build', folder)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('cut short'),
    });
  });

  it.each([
    ['', 'a.png is empty'],
    ['GIF89a', 'a.png is a GIF'],
    ['hello', 'a.png is not a picture'],
    ['<svg width="9" height="9"/>', 'a.png is an SVG, which must be a file whose name ends in .svg'],
  ])('says what "%s" is', async (content, message) => {
    expect(await diagnosticsOf(deckWith('a.png', { 'a.png': content }))).toMatchObject([
      { code: 'broken-picture', message },
    ]);
  });

  it('names a PNG that is damaged in the middle', async () => {
    const png = (await grainy(210, 210).png().toBuffer()).fill(0, 2000, 2040);
    expect(await diagnosticsOf(deckWith('a.png', { 'a.png': png }))).toMatchObject([{ code: 'broken-picture' }]);
  });

  it('refuses too many pixels from the header alone', async () => {
    const png = await plain(8, 8).png().toBuffer();
    for (const at of [16, 20]) png.writeUInt32BE(10_001, at);
    png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
    expect(await diagnosticsOf(deckWith('a.png', { 'a.png': png }))).toMatchObject([
      { code: 'over-limit', file: 'a.png' },
    ]);
  });

  it.each(['../a.png', 'link.png'])('refuses %s', async (art) => {
    const folder = makeDeck({
      'a.png': await plain(300, 300).png().toBuffer(),
      'deck/cards.yaml': `cards: [{name: A, art: "${art}"}]`,
    });
    symlinkSync('../a.png', join(folder, 'deck/link.png'));
    expect(await diagnosticsOf(join(folder, 'deck'))).toMatchObject([{ code: 'outside-root', file: 'cards.yaml' }]);
  });
});

describe('the cache', () => {
  const photoDeck = async () => deckWith('a.png', { 'a.png': await grainy(400, 400).png().toBuffer() }, makeDeck);
  const cacheOf = (folder) => join(folder, 'output/.picture-cache');

  it('saves decoding, and changes no byte even when it is damaged', async () => {
    const decode = vi.spyOn(testHost.pictures, 'decode');
    const folder = await photoDeck();
    const first = await built(folder);
    expect([first.equals(await built(folder)), decode.mock.calls.length]).toEqual([true, 1]);
    for (const name of readdirSync(cacheOf(folder)))
      writeFileSync(join(cacheOf(folder), name), readFileSync(join(cacheOf(folder), name)).fill(7, 60));
    expect([first.equals(await built(folder)), decode.mock.calls.length]).toEqual([true, 2]);
  });

  it('does not hide an edit', async () => {
    const folder = await photoDeck();
    await built(folder);
    writeFileSync(join(folder, 'a.png'), await plain(400, 400, BLUE).png().toBuffer());
    expectColours([(await firstCard(await built(folder)))(10, 10)], [BLUE]);
  });

  it('is done without if a file or a link stands in its place', async () => {
    const elsewhere = makeDeck();
    for (const block of [(path) => writeFileSync(path, ''), (path) => symlinkSync(elsewhere, path)]) {
      const folder = await photoDeck();
      mkdirSync(join(folder, 'output'));
      block(cacheOf(folder));
      await built(folder);
    }
    expect(readdirSync(elsewhere)).toEqual([]);
  });
});
