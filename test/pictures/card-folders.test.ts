import { describe, expect, it } from 'vitest';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { BLUE, built, expectColours, firstCard, GREEN, plain, RED } from './support.ts';

const poker = (colour) => plain(500, 700, colour).png().toBuffer();
const picture = await poker();
const folderOf = (names) => memoryDeck(Object.fromEntries(names.map((name) => [name, picture])));

describe('finished cards', () => {
  it.each([
    [
      ['front/10.png', 'front/2 x3.png', 'back/10.png', 'back/2.jpg'],
      ['2 ×3 back/2.jpg', '10 ×1 back/10.png'],
    ],
    [
      ['Fronts/a.png', 'Fronts/b.png', 'Backs/a.png'],
      ['a ×1 Backs/a.png', 'b ×1 Backs/a.png'],
    ],
    [
      ['faces/a.png', 'faces/b.png', 'backs/a.png', 'backs/blue.png'],
      ['a ×1 backs/a.png', 'b ×1 backs/blue.png'],
    ],
    [
      ['front/card_front_1.png', 'front/card_front_2.png', 'back/card_back_1.png', 'back/card_back_2.png'],
      ['card_front_1 ×1 back/card_back_1.png', 'card_front_2 ×1 back/card_back_2.png'],
    ],
    [
      ['front/a.png', 'front/b.png', 'double_sided/a.png', 'back.png'],
      ['a ×1 double_sided/a.png', 'b ×1 back.png'],
    ],
    [
      ['recto/rouge/1.png', 'recto/bleu/1.png', 'verso/rouge/1.png', 'verso/bleu/1.png'],
      ['1 ×1 verso/bleu/1.png', '1 ×1 verso/rouge/1.png'],
    ],
    [
      ['ogre[face,3].png', 'ogre[back].png', 'Fall back [FACE].png', 'fall[face, 2].png', 'deck[back].png'],
      ['fall ×2 deck[back].png', 'Fall back ×1 deck[back].png', 'ogre ×3 ogre[back].png'],
    ],
    [
      ['1_axe.png', '1_axe[back].png', 'photo[2].png'],
      ['1_axe ×1 1_axe[back].png', 'photo[2] ×1 undefined'],
    ],
  ])('%j are paired and counted', async (names, wanted) => {
    const { status, stdout } = await scrollwork('list', folderOf(names), '--json', '--strict');
    const cards = JSON.parse(stdout).cards.map(({ name, count, back }) => `${name} ×${count} ${back}`);
    expect([status, cards.sort()]).toEqual([0, wanted.toSorted()]);
  });

  it('print with their own backs', async () => {
    const files = { 'front/a x2.png': picture, 'front/b.png': picture };
    const pdf = await built(
      memoryDeck({ ...files, 'back/a.png': await poker(BLUE), 'back/b.png': await poker(GREEN) }),
    );
    const [fronts, backs] = [await firstCard(pdf), await firstCard(pdf, 2)];
    expectColours([fronts(160, 40), backs(160, 40), backs(95, 40), backs(30, 40)], [RED, BLUE, BLUE, GREEN]);
  });

  it('are told of backs that fit no card', async () => {
    expect(await diagnosticsOf(folderOf(['front/a.png', 'back/red.png', 'back/blue.png']))).toMatchObject([
      {
        code: 'unused-picture',
        message: 'this file and 1 more are left out',
        hint: expect.stringContaining('like its card'),
      },
    ]);
  });

  it('may have a name that starts with a space', async () => {
    expect(await diagnosticsOf(folderOf([' a.png', '  a.png']))).toEqual([]);
  });
});
