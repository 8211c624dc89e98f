import { groupBy, remember, unique } from '../../base/collections.ts';
import { clamp } from '../../base/geometry.ts';
import type { Host } from '../../base/host.ts';
import { errorMessage } from '../../base/messages.ts';
import { Fault } from '../../base/problems.ts';
import { SEMIBOLD } from '../model.ts';
import { unpack } from './containers.ts';
import { canBeEmbedded, type Face, Font, faceReader, fingerprintOf } from './open-type.ts';

export interface FontFile {
  /** Shown in messages. */
  readonly name: string;
  read(): Uint8Array;
}

interface BrokenFont {
  readonly name: string;
  readonly reason: string;
  /** Set if the file could not be read at all. */
  readonly fault?: Fault;
}

const GENERIC_FAMILY =
  /^((ui-)?(serif|sans-serif|monospace)|ui-rounded|system-ui|cursive|fantasy|math|emoji|fangsong)$/;

/** The fonts that a deck can use: its own, and then those that ship with Scrollwork. */
export class FontLibrary {
  private readonly members: ReadonlyMap<string, FamilyMember[]>;
  /** Members by the names that drawing programs and font menus give them, such as `SourceSans-Light`. */
  private readonly aliases = new Map<string, FamilyMember[]>();
  private readonly ownFamilies: readonly string[];

  private constructor(
    readonly host: Host,
    own: readonly FamilyMember[],
    readonly broken: readonly BrokenFont[],
    /** The same for two libraries with the same fonts. */
    readonly id: string,
  ) {
    this.ownFamilies = own.map(({ family }) => family);
    const members = [...own, ...BUNDLED_FACES.map((face) => bundledMember(host, face))];
    this.members = groupBy(members, ({ family }) => familyKey(family));
    for (const member of members)
      for (const alias of member.aliases) remember(this.aliases, familyKey(alias), () => []).push(member);
  }

  static async open(host: Host, deckFonts: readonly FontFile[]): Promise<FontLibrary> {
    const own: FamilyMember[] = [];
    const broken: BrokenFont[] = [];
    const opened = new Set<string>();
    for (const file of deckFonts) {
      try {
        const packed = file.read();
        if (isBundled(host, packed)) continue;
        const fingerprint = fingerprintOf(host, packed);
        if (opened.has(fingerprint)) continue;
        const { bytes, faceCount } = await unpack(host, packed);
        const readFace = faceReader(host, bytes);
        const faces = Array.from({ length: faceCount }, (_, index) => readFace(index));
        // Damage is better reported now than when the PDF is half written. Checking the first face is enough, since the
        // faces of a large collection share their outlines.
        if (!faces.slice(0, 1).every(canBeEmbedded)) throw new Error('its outlines are damaged');
        own.push(...faces.flatMap(membersOf));
        opened.add(fingerprint);
      } catch (error) {
        broken.push({ name: file.name, reason: errorMessage(error), ...(error instanceof Fault && { fault: error }) });
      }
    }
    return new FontLibrary(host, own, broken, [...opened].join());
  }

  families(): string[] {
    return [...this.members.values()].flatMap(([first]) => first?.family ?? []);
  }

  /** Whether there is a family of this name, or it is a generic name such as `serif`. */
  has(family: string): boolean {
    return this.hasNamed(family) || GENERIC_FAMILY.test(familyKey(family));
  }

  hasNamed(family: string): boolean {
    return this.named(family) !== undefined;
  }

  /** Whether the deck supplies this family. With no family, whether it supplies any. */
  hasOwn(family?: string): boolean {
    return family === undefined ? this.ownFamilies.length > 0 : this.ownFamilies.includes(family);
  }

  hasLetter(letter: string): boolean {
    return this.families().some((family) => this.pick(family, 400, false).has(letter));
  }

  private named(family: string): FamilyMember[] | undefined {
    return this.members.get(familyKey(family)) ?? this.aliases.get(familyKey(family));
  }

  /** The nearest real face. A generic or unknown family means the default one. */
  pick(family: string, weight: number, italic: boolean): Font {
    const members = this.named(family);
    if (!members) return this.pick(DEFAULT_FAMILY, weight, italic);
    return bestMatch(members, Number.isFinite(weight) ? weight : 400, italic);
  }

  /**
   * Every family, in the order in which to search them for letters of a script. The deck's own come after those bundled
   * for it, so that adding a font for one script does not change another.
   */
  fallbacks(script: string): string[] {
    const madeForScript = BUNDLED_FACES.filter((face) => face.script === script).map(({ family }) => family);
    const families = unique([DEFAULT_FAMILY, ...madeForScript, ...this.ownFamilies, ...this.families()]);
    return families.filter((family) => family !== SANS_FAMILY || this.hasOwn(family));
  }
}

export const familyKey = (family: string): string => family.trim().toLowerCase();

/** One member of a family: a static face, or the range of weights that a variable one has. */
interface FamilyMember {
  readonly family: string;
  readonly aliases: readonly string[];
  readonly lightest: number;
  readonly boldest: number;
  readonly italic: boolean;
  readonly widthDeviation: number;
  at(weight: number): Font;
}

function membersOf(face: Face): FamilyMember[] {
  const { wght, ital, slnt } = face.axes;
  const member = (italic: boolean, slant: Record<string, number>): FamilyMember => {
    const instances = new Map<number, Font>();
    return {
      family: face.family,
      aliases: [face.menuFamily, face.postscriptName],
      lightest: wght?.min ?? face.weight,
      boldest: wght?.max ?? face.weight,
      italic,
      widthDeviation: face.widthDeviation,
      at: (weight) => remember(instances, weight, () => new Font(face, wght ? { wght: weight, ...slant } : slant)),
    };
  };
  const members = [member(face.italic, {})];
  if (face.italic) return members;
  if (ital && ital.max > 0) members.push(member(true, { ital: ital.max }));
  else if (slnt && slnt.min < 0) members.push(member(true, { slnt: slnt.min }));
  return members;
}

function bundledMember(host: Host, { file, family, weight, italic }: BundledFace): FamilyMember {
  const at = () => bundledFont(host, file);
  const aliases = [file.replace('.ttf', '')];
  return { family, aliases, lightest: weight, boldest: weight, italic, widthDeviation: 0, at };
}

/** The font that CSS would choose: by width, then by slant, then by weight. Of equals, the first wins. */
function bestMatch(members: readonly FamilyMember[], weight: number, italic: boolean): Font {
  const nearest = (member: FamilyMember) => clamp(weight, member.lightest, member.boldest);
  const distance = (member: FamilyMember) =>
    member.widthDeviation * 1e6 + (member.italic === italic ? 0 : 1e5) + weightDistance(weight, nearest(member));
  const best = members.reduce((best, member) => (distance(member) < distance(best) ? member : best));
  return best.at(nearest(best));
}

// Bold requests look up first and light ones down; from 400 they look up as far as 500, and then down.
function weightDistance(wanted: number, offered: number): number {
  const gap = Math.abs(offered - wanted);
  if (wanted > 500) return offered >= wanted ? gap : 1000 + gap;
  if (wanted >= 400 && offered >= wanted && offered <= 500) return gap;
  return (offered <= wanted ? 1000 : 2000) + gap;
}

export const DEFAULT_FAMILY = 'Alegreya';
/** It prints only where it is named. As a fallback it would take signs from the fonts that decks have them in. */
export const SANS_FAMILY = 'Barlow Semi Condensed';

interface BundledFace {
  readonly file: string;
  readonly byteLength: number;
  readonly family: string;
  readonly weight: number;
  readonly italic: boolean;
  /** The script that it is bundled for. */
  readonly script: string;
}

function facesOf(name: string, script: string, styles: Record<string, [weight: number, byteLength: number]>) {
  return Object.entries(styles).map(
    ([style, [weight, byteLength]]): BundledFace => ({
      file: `${name.replaceAll(' ', '')}-${style}.ttf`,
      byteLength,
      family: name,
      weight,
      italic: style.endsWith('Italic'),
      script,
    }),
  );
}

/** The text faces, in order of choice. They are listed so that only those in use are opened. A test checks the list. */
export const BUNDLED_FACES: readonly BundledFace[] = [
  ...facesOf(DEFAULT_FAMILY, 'Latn', {
    Regular: [400, 255968],
    Italic: [400, 254692],
    Bold: [700, 258648],
    BoldItalic: [700, 257176],
  }),
  ...facesOf('Amiri', 'Arab', { Regular: [400, 421196], Bold: [700, 403996] }),
  ...facesOf('Frank Ruhl Libre', 'Hebr', { Regular: [400, 70828], Bold: [700, 70904] }),
  ...facesOf('Noto Sans Devanagari', 'Deva', { Regular: [400, 217048], Bold: [700, 217620] }),
  ...facesOf('Noto Sans Thai', 'Thai', { Regular: [400, 47484], Bold: [700, 47480] }),
  ...facesOf('Grenze Gotisch', 'Latn', { Regular: [400, 95192], SemiBold: [600, 95496] }),
  ...facesOf(SANS_FAMILY, 'Latn', {
    Regular: [400, 69152],
    Italic: [400, 73916],
    Bold: [700, 71980],
    BoldItalic: [700, 75352],
    Black: [900, 70916],
  }),
];

const readBundled = (host: Host, file: string) => host.files.read(host.bundled(`fonts/${file}`));

// Every host has the same files, so each is parsed once a process.
const opened = new Map<string, Font>();

const bundledFont = (host: Host, file: string): Font =>
  remember(opened, file, () => new Font(faceReader(host, readBundled(host, file))(0)));

/** Whether a deck's font file is only a copy of a bundled one. */
const isBundled = (host: Host, bytes: Uint8Array): boolean =>
  BUNDLED_FACES.some(
    ({ file, byteLength }) =>
      byteLength === bytes.length && host.hash([readBundled(host, file)]) === host.hash([bytes]),
  );

// Signs are suits, arrows, emoji and rare letters. A deck cannot name these fonts: they are the last fallback.
const EMOJI = 'NotoEmoji';
const SYMBOLS = ['NotoSansSymbols2', 'NotoSansSymbols', 'NotoSansMath', 'NotoSerif'];
const WITHOUT_BOLD = ['NotoSansSymbols2', 'NotoSansMath'];

/** The cap height, in ems, of the Noto letters that the signs were drawn to match. */
export const SIGN_CAP_HEIGHT = 0.714;

/** Phones add U+FE0F to a suit, an arrow or a tick, which should still match those that are typed without it. */
const LOOKS_LIKE_EMOJI = /\p{Emoji_Presentation}|[\u200d\u20e3]|❤\ufe0f|(?![♠♣♥♦❤♟♀♂➡⬅⬆⬇✔✖☑])\p{Emoji}(?!\ufe0e)/u;

/** The fonts to try for a sign, each opened when it is reached. */
export function* signFonts(host: Host, sign: string, weight: number): Generator<Font> {
  for (const family of LOOKS_LIKE_EMOJI.test(sign) ? [EMOJI, ...SYMBOLS] : [...SYMBOLS, EMOJI]) {
    const isBold = weight >= SEMIBOLD && !WITHOUT_BOLD.includes(family);
    yield bundledFont(host, `${family}-${isBold ? 'Bold' : 'Regular'}.ttf`);
  }
}
