// `<textPath>`: the path that it names, and how much of a text that has room for.
import {
  fromPoints,
  IDENTITY,
  type Path,
  parsePath,
  rounded,
  scaling,
  toPoints,
  transformPath,
} from '../../../base/geometry.ts';
import { describePlace } from '../../../base/problems.ts';
import { Track } from '../../../text/bending.ts';
import type { Span } from '../../../text/model.ts';
import type { SpanSource, StyledElement } from '../../svg/document.ts';
import { SHAPES } from '../../svg/shapes.ts';

export const TEXT_PATH_ATTRIBUTES = ['href', 'path', 'startOffset', 'side', 'method', 'spacing'];

const SIZE_STEP = fromPoints(0.25);
const TOLERANCE_MM = 0.01;

/** The `<textPath>` that an element of a text is, or is in. */
export const textPathAround = (styled: StyledElement | undefined): StyledElement | undefined =>
  !styled || styled.element.name === 'text'
    ? undefined
    : styled.element.name === 'textPath'
      ? styled
      : textPathAround(styled.parent);

/** The track is in millimetres, and the offset along it in the drawing's units. */
export interface TextTrack {
  readonly styled: StyledElement;
  readonly outline: Path;
  readonly track: Track;
  readonly offset: number;
}

export function trackOf(styled: StyledElement): TextTrack | undefined {
  const { unitsPerMm } = styled.document;
  const path = pathOf(styled);
  if (!path) return undefined;
  styled.choice('method', ['align']);
  const isReversed = styled.choice('side', ['left', 'right']) === 'right';
  const track = new Track(transformPath(scaling(1 / unitsPerMm), path), isReversed);
  const length = track.length * unitsPerMm;
  if (length === 0)
    return styled.report(
      'bad-attribute',
      undefined,
      'the path of this text has no length',
      'give it two points or more',
    );
  const given = styled.read(
    'startOffset',
    (text) => styled.lengthOf(text, length),
    'give a length, or a share such as 50%',
  );
  return { styled, outline: path, track, offset: given ?? (styled.text('direction') === 'rtl' ? length : 0) };
}

function pathOf(styled: StyledElement) {
  const { document } = styled;
  if (styled.declaring('path')) return styled.read('path', parsePath, 'give path data, such as M0 10Q20 0 40 10');
  const attribute = styled.linkAttribute();
  const hint = 'write href="#id" with the id of a path, a circle or another shape';
  if (!styled.declaring(attribute)) return styled.report('bad-attribute', undefined, 'this text has no path', hint);
  const element = document.linked(styled);
  if (!element) return undefined;
  const shape = SHAPES.get(element.name);
  if (!shape) return styled.report('bad-attribute', attribute, `text cannot follow a <${element.name}>`, hint);
  const target = document.definition(element, styled);
  const path = shape.outline(target) ?? { steps: '', points: [] };
  return transformPath(target.matrix() ?? IDENTITY, path);
}

/** Text on a track, which reaches `before` and `after` from where it is anchored. Lengths are in the drawing's units. */
interface Reach {
  readonly at: number;
  readonly before: number;
  readonly after: number;
  readonly spans: readonly Span<SpanSource>[];
}

/** The share of its size at which a text fits its track. One that is too long at its `min-size` is reported. */
export function shareThatFits({ styled, track }: TextTrack, { at, before, after, spans }: Reach) {
  const { unitsPerMm } = styled.document;
  const [length, tolerance] = [track.length * unitsPerMm, TOLERANCE_MM * unitsPerMm];
  const overhang = (share: number) =>
    track.isLoop
      ? (before + after) * share - length
      : Math.max(0, before * share - at) + Math.max(0, at + after * share - length);
  if (overhang(1) <= tolerance) return { share: 1, fits: true };
  const size = styled.fontSize();
  const minSize = styled.extent('min-size');
  const least = Math.min(1, (minSize || size) / size);
  const step = Math.max((SIZE_STEP * unitsPerMm) / size, 1e-3);
  for (let share = 1 - step; share > least; share -= step)
    if (overhang(share) <= tolerance) return { share, fits: true };
  if (overhang(least) <= tolerance) return { share: least, fits: true };
  const points = `${minSize ? 'even ' : ''}at ${rounded(toPoints((size * least) / unitsPerMm))} pt`;
  const message = `the text runs ${rounded(overhang(least) / unitsPerMm, 1) || 0.1} mm past its path ${points}`;
  const where = styled.element.place();
  const remedy = (before + after) * least <= length ? 'change its startOffset or text-anchor' : 'lengthen the path';
  const hint = `shorten it, ${remedy}, or ${minSize ? 'lower its' : 'give it a'} min-size at ${describePlace(where)}`;
  const longest = spans.toSorted((one, other) => other.text.length - one.text.length)[0];
  styled.document.report('text-overflow', longest?.tag.phrase?.place() ?? where, message, hint);
  return { share: least, fits: false };
}
