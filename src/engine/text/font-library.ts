import { remember } from '../base/cache.ts';
import { Fault } from '../base/problems.ts';
import { errorMessage } from '../base/system-error.ts';
import { unpack } from './fonts/containers.ts';
import { faceReader, fingerprintOf } from './fonts/face.ts';
import { bestMatch, type Member, membersOf, shippedMember } from './fonts/matching.ts';
import type { OpenTypeFont } from './fonts/open-type-font.ts';
import { DEFAULT_FAMILY, isShipped, SHIPPED_FACES } from './fonts/shipped.ts';
import { canBeEmbedded } from './fonts/subset.ts';

export interface FontFile {
  /** Shown in messages. */
  readonly name: string;
  read(): Uint8Array;
}

interface BrokenFont {
  readonly name: string;
  readonly reason: string;
  /** Why the file could not be read at all. */
  readonly fault?: Fault;
}

const GENERIC_FAMILY =
  /^((ui-)?(serif|sans-serif|monospace)|ui-rounded|system-ui|cursive|fantasy|math|emoji|fangsong)$/;

/** The fonts that a deck can use: its own, and then those that ship with Scrollwork. */
export class FontLibrary {
  private readonly members = new Map<string, Member[]>();
  /** By the names that drawing programs and font menus give to a part of a family. */
  private readonly aliases = new Map<string, Member[]>();
  private readonly ownFamilies: readonly string[];

  private constructor(
    own: readonly Member[],
    readonly broken: readonly BrokenFont[],
  ) {
    this.ownFamilies = own.map(({ family }) => family);
    for (const member of [...own, ...SHIPPED_FACES.map(shippedMember)]) {
      remember(this.members, familyKey(member.family), (): Member[] => []).push(member);
      for (const alias of member.aliases) remember(this.aliases, familyKey(alias), (): Member[] => []).push(member);
    }
  }

  static async open(deckFonts: readonly FontFile[]): Promise<FontLibrary> {
    const own: Member[] = [];
    const broken: BrokenFont[] = [];
    const opened = new Set<string>();
    for (const file of deckFonts) {
      try {
        const packed = file.read();
        if (isShipped(packed)) continue;
        const fingerprint = fingerprintOf(packed);
        if (opened.has(fingerprint)) continue;
        const { bytes, faceCount } = await unpack(packed);
        const readFace = faceReader(bytes);
        const faces = Array.from({ length: faceCount }, (_, index) => readFace(index));
        // Better named now than when the PDF is half written. The faces of a large collection share their outlines.
        if (!faces.slice(0, 1).every(canBeEmbedded)) throw new Error('its outlines are damaged');
        own.push(...faces.flatMap(membersOf));
        opened.add(fingerprint);
      } catch (error) {
        broken.push({ name: file.name, reason: errorMessage(error), ...(error instanceof Fault && { fault: error }) });
      }
    }
    return new FontLibrary(own, broken);
  }

  families(): string[] {
    return [...this.members.values()].flatMap(([first]) => first?.family ?? []);
  }

  has(family: string): boolean {
    return this.hasNamed(family) || GENERIC_FAMILY.test(familyKey(family));
  }

  hasNamed(family: string): boolean {
    return this.named(family) !== undefined;
  }

  /** Whether the deck brings this family, or any at all. */
  hasOwn(family?: string): boolean {
    return family === undefined ? this.ownFamilies.length > 0 : this.ownFamilies.includes(family);
  }

  hasLetter(letter: string): boolean {
    return this.families().some((family) => this.pick(family, 400, false).has(letter));
  }

  private named(family: string): Member[] | undefined {
    return this.members.get(familyKey(family)) ?? this.aliases.get(familyKey(family));
  }

  /** The nearest real face. A generic or unknown family means the default one. */
  pick(family: string, weight: number, italic: boolean): OpenTypeFont {
    const members = this.named(family);
    if (!members) return this.pick(DEFAULT_FAMILY, weight, italic);
    return bestMatch(members, Number.isFinite(weight) ? weight : 400, italic);
  }

  /**
   * Every family, in the order in which to search them for letters of a script. The deck's own come after those shipped
   * for it, so that adding a font for one script does not change another.
   */
  fallbacks(script: string): string[] {
    const made = SHIPPED_FACES.filter((face) => face.script === script).map(({ family }) => family);
    return [...new Set([DEFAULT_FAMILY, ...made, ...this.ownFamilies, ...this.families()])];
  }
}

export const familyKey = (family: string): string => family.trim().toLowerCase();
