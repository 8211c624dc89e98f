import { RecentMap, remember } from '../../core/cache.ts';
import { TRANSPARENT } from '../../core/colour.ts';
import type { DeckFiles } from '../../core/files.ts';
import type { Report } from '../../core/problems.ts';
import type { Icon } from '../icons.ts';
import type { SceneNode } from '../nodes.ts';
import { readSvgFile } from '../svg/svg-file.ts';

/** An SVG file from a drawing program. Throws a Fault if it cannot be read. */
export function svgArt(files: DeckFiles, path: string, report: Report): Icon {
  const file = readSvgFile(files.text(path), report);
  const drawings = new RecentMap<string, readonly SceneNode[]>(50);
  return {
    viewBox: file.viewBox,
    inkBox: () => file.viewBox,
    draw: (fill, _outline, resources) =>
      remember(drawings, file.usesCurrentColour ? JSON.stringify(fill) : '', () =>
        file.draw(resources, fill ?? TRANSPARENT),
      ),
  };
}
