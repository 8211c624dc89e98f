// What the paths of finished card images say of them.

import { pictureName } from '../../base/picture-paths.ts';

const FACE_FOLDER = /^(card[\s_-]?)?(fronts?|faces?|rectos?|vorderseiten?)\//i;
/** `double_sided` holds the backs of the few cards that have their own. */
const BACK_FOLDER = /^(card[\s_-]?)?(backs?|versos?|r(ü|u\u0308|ue)ckseiten?|double[\s_-]sided)\//i;
/** `ogre[face,3]` or `ogre[back]`, as The Game Crafter takes them. */
const BRACKETED = /^(?<name>.*?)\s*\[\s*(?<side>face|front|back)\s*(?:,\s*(?<count>\d+)\s*)?\]$/is;
/** `knight x3`, `knight_x3` or `3x knight`, but not the sum `7 x 8`. */
const COUNTED = [
  /^(?!\d+ [x×] \d+$)(?<name>.+?)[\s_-]+[x×] ?(?<count>\d+)$/is,
  /^(?<count>\d+)[x×][\s_-]+(?<name>.+)$/is,
];
const SHARED_BACK = /^(card|deck)?[\s_.-]*back$/;
const OWN_BACK = /[\s_.-]+back$/;
const OWN_FACE = /[\s_.-]+(front|face)$/;
const SIDE_WORD = /[\s_.-]*(?<!\p{L})(front|face|recto|back|verso)(?!\p{L})[\s_.-]*/gu;

export const isInSideFolder = (path: string): boolean => FACE_FOLDER.test(path) || BACK_FOLDER.test(path);

export interface CardPicture {
  readonly path: string;
  readonly name: string;
  readonly count: number;
  readonly isBack: boolean;
  /** The same for a card's face and its back. Empty for the back of all cards. */
  readonly key: string;
}

/** `isBack` is undefined if only the other pictures can tell. */
function read(path: string) {
  const bracketed = BRACKETED.exec(pictureName(path))?.groups;
  const whole = bracketed?.name ?? pictureName(path).replace(/(?<=[\s_-][x×] ?\d+)[\s_.-]+(front|face)$/i, '');
  const { name = whole, count = '1' } = COUNTED.map((pattern) => pattern.exec(whole)).find(Boolean)?.groups ?? {};
  const plain = name.toLowerCase();
  const isInFolder = isInSideFolder(path);
  const key = isInFolder ? path.replace(/^[^/]*\/|[^/]*$/g, '') + plain.replace(SIDE_WORD, ' ').trim() : plain;
  const isBack = bracketed ? /back/i.test(bracketed.side ?? '') : BACK_FOLDER.test(path) || undefined;
  return { path, name: name || pictureName(path), count: Number(bracketed?.count ?? count), isBack, key, plain };
}

export function readCardPictures(paths: readonly string[]): CardPicture[] {
  const pictures = paths.map(read);
  const keys = new Set(pictures.map(({ key }) => key.replace(OWN_FACE, '')));
  return pictures.map(({ plain, key, isBack, ...picture }) => {
    if (isBack !== false && SHARED_BACK.test(plain)) return { ...picture, isBack: true, key: '' };
    // "Fall back" is a card, unless there is a card called "fall".
    if (isBack === undefined && OWN_BACK.test(key) && keys.has(key.replace(OWN_BACK, '')))
      return { ...picture, isBack: true, key: key.replace(OWN_BACK, '') };
    return { ...picture, isBack: isBack ?? false, key: key.replace(OWN_FACE, '') };
  });
}
