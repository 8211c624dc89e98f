import { RecentMap, remember } from '../../base/cache.ts';
import { TRANSPARENT } from '../../base/colour.ts';
import { XML_DECLARATION } from '../../base/decode.ts';
import type { DeckFiles } from '../../base/files.ts';
import { attempt, Fault, type Report } from '../../base/problems.ts';
import type { SceneNode } from '../../scene/nodes.ts';
import { ELEMENTS } from '../elements/index.ts';
import type { Icon } from '../icons.ts';
import { onItsGround, onItsPage, viewBoxOfFile } from '../svg/svg-file.ts';
import { parseXml } from '../svg/xml.ts';
import { drawArtwork } from './draw-artwork.ts';
import { entitiesOf } from './entities.ts';
import { limitUses } from './repeats.ts';
import { tidy } from './tidy.ts';

/** An SVG file from a drawing program. Throws a Fault if it cannot be read. */
export function svgArt(files: DeckFiles, path: string, report: Report): Icon {
  const source = files.declaredText(path, XML_DECLARATION);
  const saved = parseXml(source.text, (offset, length) => source.placeAt(offset, length), entitiesOf(source));
  const page = onItsPage(tidy(saved));
  const viewBox = viewBoxOfFile(page);
  const root = onItsGround(page, viewBox);
  limitUses(root);
  const usesCurrentColour = /currentcolor/i.test(source.text);
  const drawings = new RecentMap<string, readonly SceneNode[]>(50);
  let isDrawing = false;
  return {
    viewBox,
    inkBox: () => viewBox,
    draw(fill, _outline, resources) {
      if (isDrawing) throw new Fault('over-limit', root.place(), 'this drawing links to itself', 'take the link out');
      return remember(drawings, usesCurrentColour ? JSON.stringify(fill) : '', () => {
        isDrawing = true;
        const settings = {
          elements: ELEMENTS,
          resources,
          report,
          isTemplate: false,
          currentPaint: fill ?? TRANSPARENT,
        };
        try {
          return attempt(report, () => drawArtwork({ name: path, root, viewBox }, settings)) ?? [];
        } finally {
          isDrawing = false;
        }
      });
    },
  };
}
