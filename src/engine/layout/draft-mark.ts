import { rgb, WHITE } from '../base/colour.ts';
import type { Size } from '../base/geometry.ts';
import { rectangle } from '../base/path.ts';
import { type Group, group, moved } from '../scene/nodes.ts';
import type { Edition } from '../template/edition.ts';
import { setPlain } from './plain-type.ts';

const MAGENTA = rgb(200, 0, 160);
const HEIGHT_MM = 3;

/** A face with a band along its top that names its errors, so that nobody takes it for finished. */
export function withDraftMark(face: Group, { width }: Size, codes: readonly string[], { resources }: Edition): Group {
  const frame = { size: 2.2, minSize: 1, width: width - 2, align: 'center', maxLines: 1 } as const;
  const { node, layout } = setPlain(
    resources.typesetter,
    [{ text: `DRAFT: ${codes.join(', ')}`, colour: WHITE }],
    frame,
  );
  const band = { kind: 'shape', path: rectangle({ x: 0, y: 0, width, height: HEIGHT_MM }), fill: MAGENTA } as const;
  return group([face, band, moved(node, 1, (HEIGHT_MM - layout.height) / 2)]);
}
