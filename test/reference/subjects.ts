// What the reference pictures show, and where in which PDF it is. Boxes are in millimetres.

import { makeDeck } from '../support/deck.ts';

const PAGE = { left: 0, top: 0, width: 210, height: 297 };

/** A poker card on an A4 sheet, counted from 0 along the rows. */
const slot = (index) => ({
  left: 9.75 + (index % 3) * 63.5,
  top: 15.15 + Math.floor(index / 3) * 88.9,
  width: 63.5,
  height: 88.9,
});

/** `detail` is in pixels to the millimetre: as much as keeps the picture under 20 KiB. */
const card = (page, index, detail = 2) => ({ file: 'cards-a4.pdf', page, box: slot(index), detail });
const wholePage = (name, page, detail = 1) => ({ file: `${name}-a4.pdf`, page, box: PAGE, detail });

export const EXPANSION = {
  'face-revolt': card(1, 0),
  'face-intrigue': card(1, 4),
  'face-mercenary': card(13, 1),
  'face-privateer': card(13, 7),
  'face-calamity': card(23, 6),
  'face-prosperity': card(23, 7),
  back: card(14, 1),
  'sheet-fronts': wholePage('cards', 13, 0.6),
  'sheet-backs': wholePage('cards', 14, 0.6),
  'charts-setup': wholePage('charts', 1),
  'charts-revolts-loot': wholePage('charts', 2),
  'charts-payment-events': wholePage('charts', 3),
  'charts-prices-seasons': wholePage('charts', 4),
  'charts-symbols-tracker': wholePage('charts', 5),
  'rulebook-cover': wholePage('rulebook', 1, 0.55),
  'rulebook-contents': wholePage('rulebook', 2),
  'rulebook-figures': wholePage('rulebook', 5),
  'rulebook-table': wholePage('rulebook', 11),
};

export const BUILT_IN = {
  'built-in-art': card(1, 0, 3),
  'built-in-text': card(1, 1, 3),
  'built-in-name': card(1, 2, 3),
  'built-in-back': card(2, 2, 3),
};

const PLAIN_DECKS = {
  en: `title: Market Day
cards:
  - name: Pedlar
    type: Trader
    cost: 2
    art: swap-bag
    text: "**Trade:** pay {cost} :two-coins: to draw a card."
    flavor: Everything must go.
    speed: 3
    load: 12
  - name: Tax Collector
    type: Official
    text: Each other player discards a card, or *shows their hand* and pays one coin for every trader in it.
    weakness: He cannot enter a stall that is shut
  - name: First Player
`,
  ar: `title: يوم السوق
language: ar
cards:
  - name: البائع المتجول
    type: تاجر
    cost: 2
    art: swap-bag
    text: "**تجارة:** ادفع {cost} :two-coins: لتسحب بطاقة."
    flavor: كل شيء للبيع.
    السرعة: 3
    الحمولة: 12
  - name: جابي الضرائب
    type: موظف
    text: يرمي كل لاعب آخر بطاقة، أو يكشف يده ويدفع قطعة نقدية عن كل تاجر فيها.
    الضعف: لا يستطيع دخول دكان مغلق
  - name: اللاعب الأول
`,
};

/** A deck with no templates. */
export const plainDeck = (language) => makeDeck({ 'cards.yaml': PLAIN_DECKS[language] });
