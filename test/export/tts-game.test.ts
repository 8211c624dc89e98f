import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { layOut } from '../../src/engine/output/targets/tabletop/layout.ts';
import { memoryDeck, scrollwork } from '../support/deck.ts';
import { namesIn, readBytes, readText } from '../support/host.ts';
import { banded, picture } from './support.ts';

import '../support/seed.ts';

const FILES = {
  'templates/cards/default.svg.hbs': banded('red'),
  'templates/backs/default.svg.hbs': banded('lime'),
  'tab.svg':
    '<svg xmlns="http://www.w3.org/2000/svg" width="40mm" height="30mm" viewBox="0 0 40 30"><path d="M0 0H15V10H40V30H0Z"/></svg>',
};

async function exported(components, files = FILES, ...flags) {
  const deck = memoryDeck({ 'cards.yaml': JSON.stringify({ title: 'Port', components }), ...files });
  const { status, stderr } = await scrollwork('export', 'tts', deck, ...flags);
  expect(status, stderr).toBe(0);
  const folder = join(deck, 'output/en/tts');
  const objects = JSON.parse(readText(join(folder, 'port-en.json'))).ObjectStates;
  return { folder, objects, named: (name) => objects.find(({ Nickname }) => Nickname === name) };
}

const within = (object) => [object, ...Object.values(object.ContainedObjects ?? object.States ?? []).flatMap(within)];
const shown = (url) => picture(fileURLToPath(url));
const some = (name, count = 1) => [{ name, count }];

describe('a whole game', () => {
  let game;
  beforeAll(async () => {
    const components = {
      crew: { size: 'mini-us', cards: some('Cook', 2) },
      'round-cards': { shape: 'circle', size: 20, cards: some('Moon', 2) },
      'hex-cards': { shape: 'hexagon', size: 20, cards: some('Fog', 2) },
      coins: {
        shape: 'circle',
        size: 20,
        cards: [...some('Penny', 31), { name: 'Crown', count: 5, text: '**Five**' }],
      },
      land: { shape: 'hexagon', size: 40, cards: some('Reef') },
      board: { size: '500x20mm', print: { backs: 'none' }, cards: some('Track') },
      dividers: { shape: 'tab.svg', cards: some('Ships') },
      pawns: { size: '20x40mm', print: { backs: 'standee' }, cards: some('Ann', 2) },
    };
    game = await exported(components, { ...FILES, 'rulebook.md': '# Rules\n\nPlay.' });
  });

  it('has every piece once, in one saved object', () => {
    const summary = ({ Name, Nickname, Number: stacked, ContainedObjects }) =>
      `${Nickname}: ${Name} ${stacked ?? ContainedObjects?.length ?? 1}`;
    expect(game.objects.map(summary).sort()).toEqual([
      'Ann: Figurine_Custom 1',
      'Ann: Figurine_Custom 1',
      'Crew: DeckCustom 2',
      'Crown: Custom_Tile_Stack 5',
      'Hex cards: DeckCustom 2',
      'Penny: Bag 31',
      'Port · rulebook: Custom_PDF 1',
      'Reef: Custom_Tile 1',
      'Round cards: DeckCustom 2',
      'Ships: Custom_Token 1',
      'Track: Custom_Tile 1',
    ]);
    expect(game.named('Crown').Description).toBe('Five');
    const guids = game.objects.flatMap(within).map(({ GUID }) => GUID);
    expect(new Set(guids.filter((guid) => /^[\da-f]{6}$/.test(guid))).size).toBe(guids.length);
  });

  it('names only files that were written, and the book is a PDF', () => {
    const urls = JSON.stringify(game.objects).match(/file:[^"]+/g);
    const loaded = namesIn(game.folder).filter((name) => /-[\da-f]{10}\./.test(name));
    expect(new Set(urls.map(fileURLToPath))).toEqual(new Set(loaded.map((name) => join(game.folder, name))));
    const book = readBytes(fileURLToPath(game.named('Port · rulebook').CustomPDF.PDFUrl));
    expect(Buffer.from(book).toString('latin1')).toMatch(/^%PDF-.*%%EOF\s*$/s);
  });

  it("gives each shape its type, and each deck's sheet its own number", () => {
    const sheets = ['Crew', 'Round cards', 'Hex cards'].flatMap((name) => Object.entries(game.named(name).CustomDeck));
    expect(sheets.map(([key, { Type }]) => `${key}: ${Type}`)).toEqual(['1: 0', '2: 4', '3: 3']);
    expect(['Crown', 'Reef', 'Track'].map((name) => game.named(name).CustomImage.CustomTile.Type)).toEqual([2, 1, 0]);
  });

  it('keeps the pieces in proportion', () => {
    const millimetres = (name, height) => (game.named(name).Transform.scaleZ * height * 88.9) / 3.1;
    const heights = [
      millimetres('Crew', 3.1),
      millimetres('Crown', 2),
      millimetres('Track', 2),
      millimetres('Reef', 2),
    ];
    expect(heights).toEqual([63, 20, 20, 46.19].map((height) => expect.closeTo(height, 1)));
  });

  it('turns a hexagon to a flat top in a square picture, and turns the tile back', async () => {
    const { CustomImage, Transform } = game.named('Reef');
    const [face, back] = await Promise.all([CustomImage.ImageURL, CustomImage.ImageSecondaryURL].map(shown));
    const [edge, middle] = [face.width - 9, face.height / 2];
    expect([face.width, Transform.rotY]).toEqual([face.height, 90]);
    expect([face.at(9, middle), face.at(edge, middle)]).toEqual(['ff0000', '000000']);
    expect([back.at(9, middle), back.at(edge, middle)]).toEqual(['000000', '00ff00']);
  });

  it('cuts a token out, with its back as a second state', async () => {
    const token = game.named('Ships');
    const [face, back] = await Promise.all(
      [token, token.States[2]].map(({ CustomImage }) => shown(CustomImage.ImageURL)),
    );
    const tabs = ({ at }) => [at(50, 100), at(460, 100), at(0, 300)];
    expect(tabs(face)).toEqual(['ff0000ff', '00000000', '00000000']);
    expect(tabs(back)).toEqual(['00000000', '00ff00ff', '00000000']);
  });

  it('keeps a board within the largest texture, with its face on both sides', async () => {
    const { ImageURL, ImageSecondaryURL } = game.named('Track').CustomImage;
    expect([(await shown(ImageURL)).width, ImageSecondaryURL]).toEqual([4096, ImageURL]);
  });
});

it('keeps a GUID when other pieces are added', async () => {
  const coins = { size: 10, cards: some('Penny') };
  const [before, after] = [
    await exported({ coins }),
    await exported({ wood: { size: 10, cards: some('Log') }, coins }),
  ];
  expect(after.named('Penny').GUID).toBe(before.named('Penny').GUID);
});

it('makes what a component asks for', async () => {
  const { objects } = await exported({ coins: { size: 10, product: { tts: 'deck' }, cards: some('Penny', 2) } });
  expect(objects.map(({ Name }) => Name)).toEqual(['DeckCustom']);
});

it('puts many numbered copies in a bag, each with its own picture', async () => {
  const numbered = { 'templates/cards/default.svg.hbs': banded('rgb({{@copy}},0,0)') };
  const { objects } = await exported({ lots: { title: 'Lottery', size: 20, cards: some('Lot', 25) } }, numbered);
  expect(objects).toMatchObject([{ Name: 'Bag', Nickname: 'Lottery' }]);
  const red = async ({ CustomImage }) =>
    Number.parseInt((await shown(CustomImage.ImageURL)).at(256, 256).slice(0, 2), 16);
  expect(await Promise.all(objects[0].ContainedObjects.map(red))).toEqual(
    Array.from({ length: 25 }, (_, at) => at + 1),
  );
});

it('lays nothing over anything else', () => {
  const length = fc.double({ min: 0.2, max: 60, noNaN: true });
  const block = fc
    .tuple(fc.record({ width: length, height: length }), fc.integer({ min: 1, max: 12 }))
    .map(([place, count]) => ({ place, objects: Array(count).fill((spot) => ({ ...spot, ...place })) }));
  fc.assert(
    fc.property(fc.array(block, { minLength: 1, maxLength: 8 }), fc.array(block, { maxLength: 2 }), (pieces, books) => {
      const all = layOut(pieces, books);
      const overlap = (one, other) =>
        Math.abs(one.x - other.x) < (one.width + other.width) / 2 &&
        Math.abs(one.z - other.z) < (one.height + other.height) / 2;
      expect(all).toHaveLength([...pieces, ...books].flatMap(({ objects }) => objects).length);
      expect(all.filter((one, at) => all.slice(0, at).some((other) => overlap(one, other)))).toEqual([]);
    }),
  );
});
