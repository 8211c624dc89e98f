import { remember } from '../core/cache.ts';
import { UNKNOWN_ICON_IN_TEXT } from '../core/codes.ts';
import type { DeckFiles } from '../core/files.ts';
import type { Box } from '../core/geometry.ts';
import { type Path, pathBounds } from '../core/path.ts';
import { isPicturePath } from '../core/picture-paths.ts';
import type { Place } from '../core/place.ts';
import { attempt, type Report } from '../core/problems.ts';
import { suggestion } from '../core/suggest.ts';
import { svgArt } from './art/svg-art.ts';
import { GAME_ICON_BOX, gameIconNames, gameIconPath } from './game-icons.ts';
import type { Paint, SceneNode, Stroke } from './nodes.ts';
import { PLACEHOLDER, rasterArt } from './pictures/art.ts';
import { PictureLibrary } from './pictures/library.ts';
import type { Resources } from './resources.ts';

export interface Icon {
  readonly name?: string;
  readonly viewBox: Box;
  /** Whether it is a picture, which may run past the cut. */
  readonly isArt?: boolean;
  /** What a gradient spans. */
  inkBox(): Box;
  /** In the coordinates of its viewBox. */
  draw(fill: Paint | undefined, outline: Stroke | undefined, resources: Resources): readonly SceneNode[];
  /** Only a raster picture has this. Its edges are drawn out where the box reaches past them. */
  part?(shown: Box): SceneNode;
}

const FOLDER = 'templates/icons';

/** The deck's pictures and its own icons, and behind them those of game-icons.net. */
export class IconLibrary {
  readonly pictures: PictureLibrary;
  private readonly ownNames: readonly string[];
  private readonly own = new Map<string, Icon | undefined>();

  /** A fault inside an icon's file goes to `report`, once. */
  constructor(
    readonly files: DeckFiles,
    private readonly report: Report,
  ) {
    this.pictures = new PictureLibrary(files, report);
    const listed = attempt(report, () => files.list(FOLDER)) ?? [];
    this.ownNames = listed.filter((name) => name.endsWith('.svg')).map((name) => name.slice(0, -'.svg'.length));
  }

  /** Reports a name that stands for no icon. */
  need(name: string, place: () => Place, report: Report, isInText = false): Icon | undefined {
    if (this.ownNames.includes(name))
      return remember(this.own, name, () =>
        attempt(this.report, () => ({ ...svgArt(this.files, `${FOLDER}/${name}.svg`, this.report), name })),
      );
    // Windows puts quotes around a path that is copied.
    const unquoted = name.replace(/^"(.*)"$/, '$1');
    if (isPicturePath(unquoted)) return this.picture(unquoted, place, report);
    const path = gameIconPath(name);
    if (path) return gameIcon(name, path);
    const found = suggestion(
      name,
      [...this.ownNames, ...gameIconNames()],
      /[/\\]/.test(name)
        ? `give a picture's path with its ending, as in ${name}.png.`
        : `find a name on game-icons.net, or add ${FOLDER}/${name}.svg.`,
    );
    const at = place();
    const isSpeltOut = isInText && at.excerpt?.includes(`:${name}:`);
    report(
      isSpeltOut ? UNKNOWN_ICON_IN_TEXT : 'unknown-icon',
      at,
      `there is no icon "${name}"`,
      isInText ? `${found} For a plain colon, write \\:` : found,
    );
    return undefined;
  }

  /** From a path or a data URI. One that cannot be drawn is reported, and gives a placeholder. */
  picture(written: string, place: () => Place, report: Report): Icon {
    const path = written.trim().replaceAll('\\', '/');
    if (!/\.svg$/i.test(path)) {
      const source = this.pictures.open(path, place, report);
      return source ? rasterArt(source, place) : PLACEHOLDER;
    }
    const real = this.pictures.locate(path, place, report);
    const read = () => attempt(this.report, () => ({ ...svgArt(this.files, path, this.report), isArt: true }));
    return (real === undefined ? undefined : remember(this.own, real, read)) ?? PLACEHOLDER;
  }
}

function gameIcon(name: string, path: Path): Icon {
  return {
    name,
    viewBox: GAME_ICON_BOX,
    inkBox: () => pathBounds(path) ?? GAME_ICON_BOX,
    draw: (fill, stroke) => [
      ...(stroke ? [{ kind: 'shape', path, stroke } as const] : []),
      ...(fill ? [{ kind: 'shape', path, fill } as const] : []),
    ],
  };
}
