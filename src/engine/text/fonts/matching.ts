import { remember } from '../../base/cache.ts';
import { type Face, faceReader } from './face.ts';
import { OpenTypeFont } from './open-type-font.ts';
import { readShipped, type ShippedFace } from './shipped.ts';

/** One member of a family: a static face, or the range of weights that a variable one has. */
export interface Member {
  readonly family: string;
  readonly aliases: readonly string[];
  readonly lightest: number;
  readonly boldest: number;
  readonly italic: boolean;
  readonly widthDeviation: number;
  at(weight: number): OpenTypeFont;
}

export function membersOf(face: Face): Member[] {
  const { wght, ital, slnt } = face.axes;
  const member = (italic: boolean, slant: Record<string, number>): Member => {
    const instances = new Map<number, OpenTypeFont>();
    return {
      family: face.family,
      aliases: [face.menuFamily, face.postscriptName],
      lightest: wght?.min ?? face.weight,
      boldest: wght?.max ?? face.weight,
      italic,
      widthDeviation: face.widthDeviation,
      at: (weight) =>
        remember(instances, weight, () => new OpenTypeFont(face, wght ? { wght: weight, ...slant } : slant)),
    };
  };
  const members = [member(face.italic, {})];
  if (face.italic) return members;
  if (ital && ital.max > 0) members.push(member(true, { ital: ital.max }));
  else if (slnt && slnt.min < 0) members.push(member(true, { slnt: slnt.min }));
  return members;
}

export function shippedMember(face: ShippedFace): Member {
  const { family, weight, italic } = face;
  let font: OpenTypeFont | undefined;
  const at = () => {
    font ??= new OpenTypeFont(faceReader(readShipped(face))(0));
    return font;
  };
  const aliases = [face.file.replace('.ttf', '')];
  return { family, aliases, lightest: weight, boldest: weight, italic, widthDeviation: 0, at };
}

/** The font that CSS would choose: by width, then by slant, then by weight. Of equals, the first wins. */
export function bestMatch(members: readonly Member[], weight: number, italic: boolean): OpenTypeFont {
  const nearest = (member: Member) => Math.min(member.boldest, Math.max(member.lightest, weight));
  const distance = (member: Member) =>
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
