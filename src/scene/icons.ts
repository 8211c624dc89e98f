import { RecentMap, remember } from '../core/cache.ts';
import { TRANSPARENT } from '../core/colour.ts';
import type { DeckFiles } from '../core/files.ts';
import type { Box } from '../core/geometry.ts';
import { type Path, pathBounds } from '../core/path.ts';
import type { Place } from '../core/place.ts';
import { attempt, type Report } from '../core/problems.ts';
import { suggestion } from '../core/suggest.ts';
import { GAME_ICON_BOX, gameIconNames, gameIconPath } from './game-icons.ts';
import type { Paint, SceneNode, Stroke } from './nodes.ts';
import type { Resources } from './svg/canvas.ts';
import { readSvgFile } from './svg/svg-file.ts';

export interface Icon {
  readonly viewBox: Box;
  /** What a gradient spans. */
  inkBox(): Box;
  /** In the coordinates of its viewBox. */
  draw(fill: Paint | undefined, outline: Stroke | undefined, resources: Resources): readonly SceneNode[];
}

const FOLDER = 'templates/icons';

/** The deck's own icons, and behind them those of game-icons.net. */
export class IconLibrary {
  private readonly ownNames: readonly string[];
  private readonly own = new Map<string, Icon | undefined>();

  /** A fault inside an icon's file goes to `report`, once. */
  constructor(
    private readonly files: DeckFiles,
    private readonly report: Report,
  ) {
    const listed = attempt(report, () => files.list(FOLDER)) ?? [];
    this.ownNames = listed.filter((name) => name.endsWith('.svg')).map((name) => name.slice(0, -'.svg'.length));
  }

  /** Reports a name that stands for no icon. */
  need(name: string, place: () => Place, report: Report, isInText = false): Icon | undefined {
    if (this.ownNames.includes(name))
      return remember(this.own, name, () => attempt(this.report, () => this.readOwn(name)));
    const path = gameIconPath(name);
    if (path) return gameIcon(path);
    const found = suggestion(
      name,
      [...this.ownNames, ...gameIconNames()],
      `find a name on game-icons.net, or add ${FOLDER}/${name}.svg.`,
    );
    report(
      'unknown-icon',
      place(),
      `there is no icon "${name}"`,
      isInText ? `${found} For a plain colon, write \\:` : found,
    );
    return undefined;
  }

  private readOwn(name: string): Icon {
    const file = readSvgFile(this.files.text(`${FOLDER}/${name}.svg`), this.report);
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
}

function gameIcon(path: Path): Icon {
  return {
    viewBox: GAME_ICON_BOX,
    inkBox: () => pathBounds(path) ?? GAME_ICON_BOX,
    draw: (fill, stroke) => [
      ...(stroke ? [{ kind: 'shape', path, stroke } as const] : []),
      ...(fill ? [{ kind: 'shape', path, fill } as const] : []),
    ],
  };
}
