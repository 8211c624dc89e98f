// What can be made of a game, in a maker's words, and the choices that go with each.

import {
  BookOpen,
  Crosshair,
  Dices,
  Factory,
  Images,
  type LucideIcon,
  Package,
  Printer,
  Scissors,
  Store,
} from 'lucide-preact';
import type { Choices } from '../../backend/print.ts';

export type Choice = Exclude<keyof Choices, 'where' | 'sort'>;

export interface Product {
  readonly name: string;
  readonly title: string;
  readonly icon: LucideIcon;
  /** It heads this product and those after it. */
  readonly group?: string;
  readonly about: string;
  readonly common: readonly Choice[];
  readonly rare?: readonly Choice[];
  /** What the rare choices are listed under. */
  readonly more?: string;
  /** What to do with the files. */
  readonly advice: string;
}

const WHICH = ['lang', 'component', 'only', 'players'] as const;
const SPACING = ['bleed', 'gap', 'margin', 'orientation'] as const;
const ACTUAL_SIZE = 'Print at “Actual size” or 100%, never “Fit to page”.';
const UPLOAD = 'Unpack the zip, and upload its pictures to the product that is named.';

export const PRODUCTS: readonly [Product, ...Product[]] = [
  {
    name: 'sheets',
    title: 'Sheets to cut',
    icon: Printer,
    group: 'At home',
    about: 'Your cards at their exact size, with marks to cut by.',
    common: ['paper', 'backs', ...WHICH, 'lowInk'],
    rare: ['marks', ...SPACING, 'backOffset', 'booklet', 'since'],
    advice: ACTUAL_SIZE,
  },
  {
    name: 'box',
    title: 'Tuck box',
    icon: Package,
    about: 'A box that fits the deck, to print, cut, fold and glue.',
    common: ['paper', 'thickness', ...WHICH],
    rare: ['margin'],
    advice: ACTUAL_SIZE,
  },
  {
    name: 'calibration',
    title: 'Line up the backs',
    icon: Crosshair,
    about:
      'If backs miss their fronts, print this on both sides and hold it to a light. Type the two numbers that you read off it under “Shift the backs”.',
    common: ['paper', 'backs', 'backOffset'],
    advice: ACTUAL_SIZE,
  },
  {
    name: 'bundle',
    title: 'One PDF of it all',
    icon: BookOpen,
    group: 'To share',
    about: 'The whole game as one print-and-play file: a cover, how to make it, the rules and every sheet.',
    common: ['paper', 'backs', 'lang', 'players', 'lowInk'],
    rare: ['marks', ...SPACING],
    advice: ACTUAL_SIZE,
  },
  {
    name: 'png',
    title: 'Pictures',
    icon: Images,
    about: 'A PNG of each front and back, and a list of how many to print.',
    common: ['dpi', 'bleed', ...WHICH],
    rare: ['since'],
    advice: 'Each picture knows its printed size.',
  },
  {
    name: 'tts',
    title: 'Tabletop Simulator',
    icon: Dices,
    about: 'The whole game, laid out on the table as one saved object.',
    common: ['baseUrl', ...WHICH],
    rare: ['paper'],
    advice: 'Copy the JSON file and the picture of the same name into Tabletop Simulator’s “Saves/Saved Objects”.',
  },
  {
    name: 'gamecrafter',
    title: 'The Game Crafter',
    icon: Store,
    group: 'Print services',
    about: 'Pictures with the size and bleed that The Game Crafter asks for.',
    common: WHICH,
    rare: ['since'],
    advice: UPLOAD,
  },
  {
    name: 'mpc',
    title: 'MakePlayingCards',
    icon: Store,
    about: 'Pictures with the size and bleed that MakePlayingCards asks for.',
    common: WHICH,
    rare: ['since'],
    advice: UPLOAD,
  },
  {
    name: 'drivethru',
    title: 'DriveThruCards',
    icon: Store,
    about: 'One PDF/X-1a in printing inks, with each card’s back and front.',
    common: WHICH,
    rare: ['since'],
    advice: 'Printing inks are duller than a screen. Order a proof first.',
  },
  {
    name: 'press',
    title: 'A print shop',
    icon: Factory,
    about: 'PDF/X-4 in printing inks for a shop or a factory, with bleed and a page for each side.',
    common: ['bleed', 'icc', ...WHICH, 'backs'],
    rare: ['spec', 'checksums', 'die', 'textPlate', 'blackText', 'punchboard', 'paper', 'since'],
    more: 'For a factory',
    advice: 'Printing inks are duller than a screen. Ask for a proof first.',
  },
  {
    name: 'cutter',
    title: 'Silhouette or laser',
    icon: Scissors,
    group: 'Cutting machines',
    about: 'Sheets to print, and their cut lines as SVG and DXF.',
    common: ['paper', 'marks', 'backs', ...WHICH, 'lowInk'],
    rare: [...SPACING, 'markInset', 'backOffset', 'since'],
    advice: ACTUAL_SIZE,
  },
  {
    name: 'cricut',
    title: 'Cricut',
    icon: Scissors,
    about: 'Sheets as transparent pictures, for Print Then Cut.',
    common: ['paper', 'backs', ...WHICH, 'lowInk'],
    rare: ['gap', 'margin', 'dpi', 'since'],
    advice: 'In Design Space, give each picture the width that sizes.txt names.',
  },
];

export const LABELS: Readonly<Partial<Record<Choice, string>>> = {
  paper: 'Paper',
  backs: 'Backs',
  marks: 'Marks to cut by',
  lang: 'Language',
  component: 'Pieces',
  only: 'Which cards',
  players: 'Players',
  lowInk: 'Save ink',
  booklet: 'The rulebook as a booklet too',
  bleed: 'Bleed',
  gap: 'Gap',
  margin: 'Margin',
  orientation: 'Sheets lie',
  markInset: 'Inset of the marks',
  backOffset: 'Shift the backs',
  thickness: 'Thickness of one card',
  dpi: 'Resolution',
  icc: 'Colour profile',
  punchboard: 'Punchboards',
  spec: 'A specification, for a quote',
  checksums: 'A list of checksums',
  die: 'Die lines, on a plate of their own',
  textPlate: 'One art for all languages, and a black text plate for each',
  blackText: 'Make coloured text black for that',
  baseUrl: 'Web address of the pictures',
  since: 'Only changes since',
  draft: 'Print a draft',
};
