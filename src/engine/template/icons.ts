import { asLatin1, decodeXml, XML_DECLARATION } from '../base/bytes.ts';
import { UNKNOWN_ICON_IN_TEXT } from '../base/codes.ts';
import { RecentMap, remember } from '../base/collections.ts';
import { type DeckFiles, forward } from '../base/files.ts';
import { type Path, pathBounds } from '../base/geometry.ts';
import type { Load } from '../base/loader.ts';
import { suggestion } from '../base/messages.ts';
import { isPicturePath, isPrintablePicture, isWebAddress } from '../base/picture-paths.ts';
import { attempt, ignoreProblems, type Place, type Report, SourceText } from '../base/problems.ts';
import { GAME_ICON_BOX, gameIconNames, gameIconPath, isGameIconName } from '../scene/game-icons.ts';
import {
  averageOf,
  coloursOf,
  faded,
  filled,
  group,
  mapColours,
  type Paint,
  type SceneNode,
  stroked,
} from '../scene/nodes.ts';
import { type Assets, DAMAGED, embeddedSvg, PictureLibrary } from '../scene/pictures/library.ts';
import { svgArt } from './art/svg-art.ts';
import { isSign, PLACEHOLDER, rasterArt, signIcon } from './pictures/art.ts';
import type { Icon, Icons } from './resources.ts';
import { paintInside } from './svg/paint.ts';

const FOLDER = 'templates/icons';

/** The deck's own icons and pictures, and then the icons of game-icons.net. */
export class IconLibrary implements Icons {
  readonly pictures: PictureLibrary;
  private readonly ownPaths = new Map<string, string>();
  private readonly own = new Map<string, Icon | undefined>();

  /** A fault inside an icon's file goes to `report`, once. */
  constructor(
    readonly files: DeckFiles,
    private readonly report: Report,
    assets?: Assets,
  ) {
    this.pictures = new PictureLibrary(files, report, assets);
    for (const file of (attempt(report, () => files.list(FOLDER)) ?? []).filter(isPrintablePicture)) {
      const name = file.replace(/\.\w+$/, '');
      const [path, other] = [`${FOLDER}/${file}`, this.ownPaths.get(name)];
      // If an SVG and a picture have one name in one deck, the picture is an export of the SVG.
      if (!other || (isSvg(file) && files.holderOf(path) === files.holderOf(other))) this.ownPaths.set(name, path);
    }
  }

  /** A library that reports nothing and waits for nothing. It adds what it would have loaded to `wanted`. */
  lookingAhead(wanted: Load[] = []): IconLibrary {
    const { headers, simplifiedArt } = this.pictures.assets;
    return new IconLibrary(this.files, ignoreProblems, {
      headers: headers.lookingAhead(DAMAGED, wanted),
      simplifiedArt: simplifiedArt.lookingAhead(undefined, wanted),
    });
  }

  /** Loads what layout will need of the deck's own icons, and of the pictures that some paths or names may stand for. */
  preload(names: readonly string[]): Promise<void> {
    const others = names.filter((name) => isPicturePath(name) || !this.has(name));
    return this.pictures.preload([...this.ownPaths.values(), ...others].filter((path) => !isSvg(path)));
  }

  has(name: string): boolean {
    return this.ownPaths.has(name) || isGameIconName(this.files.host, name);
  }

  namesPicture(name: string): boolean {
    return !isPicturePath(name) && !this.ownPaths.has(name) && this.pictures.mayFind(name);
  }

  need(name: string, place: () => Place, report: Report, isInText = false): Icon | undefined {
    const own = this.ownPaths.get(name);
    if (own !== undefined) return this.ownIcon(name, own, place, report);
    // Windows puts quotes around a path that is copied.
    const unquoted = name.replace(/^"(.*)"$/, '$1');
    const isPath = isPicturePath(unquoted) || isWebAddress(unquoted);
    const path = isPath ? undefined : gameIconPath(this.files.host, name);
    if (path) return gameIcon(name, path);
    if (isSign(name)) return signIcon(name, place, report);
    if (isPath || this.pictures.mayFind(unquoted)) {
      const picture = this.picture(unquoted, place, report);
      // A picture in a line of text is read like a letter, so it must stay clear of the cut.
      return isInText && picture !== PLACEHOLDER ? { ...picture, isArt: false } : picture;
    }
    const found = suggestion(
      name,
      [...this.ownPaths.keys(), ...gameIconNames(this.files.host)],
      /^\S*[/\\]\S*$/.test(name)
        ? `give a picture's path with its ending, as in ${name}.png.`
        : /\s/.test(name)
          ? "write a picture's file name, or the name of an icon on game-icons.net."
          : `find a name on game-icons.net, or add ${FOLDER}/${name}.svg or .png.`,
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

  picture(written: string, place: () => Place, report: Report): Icon {
    const embedded = embeddedSvg(written);
    if (embedded) {
      const source = () => new EmbeddedText(decodeXml(embedded()), place());
      const read = () =>
        attempt(this.report, () => ({ ...svgArt(source(), 'the embedded drawing', this.report), isArt: true }));
      return remember(this.own, written, read) ?? PLACEHOLDER;
    }
    // A file's own name may start with a space.
    const isExact = written !== written.trim() && this.files.mayRead(written);
    const path = this.pictures.find(forward(isExact ? written : written.trim()));
    if (!isSvg(path)) {
      const source = this.pictures.open(path, place, report);
      return source ? rasterArt(source, place) : PLACEHOLDER;
    }
    const real = this.pictures.locate(path, place, report);
    const read = () => attempt(this.report, () => this.drawing(path, { isArt: true }));
    return (real === undefined ? undefined : remember(this.own, real, read)) ?? PLACEHOLDER;
  }

  private ownIcon(name: string, path: string, place: () => Place, report: Report): Icon | undefined {
    if (!isSvg(path)) {
      const source = this.pictures.open(path, place, report);
      return source && { ...rasterArt(source, place), name, isArt: false };
    }
    return remember(this.own, name, () => attempt(this.report, () => this.drawing(path, { name })));
  }

  private drawing(path: string, kind: Pick<Icon, 'name' | 'isArt'>): Icon {
    const icon = { ...svgArt(this.files.declaredText(path, XML_DECLARATION), path, this.report), ...kind };
    return takingFill(icon, asLatin1(this.files.read(path)));
  }
}

/** All of an embedded drawing is written in one attribute. */
class EmbeddedText extends SourceText {
  constructor(
    text: string,
    private readonly place: Place,
  ) {
    super(place.file, text);
  }

  override placeAt(): Place {
    return this.place;
  }
}

const isSvg = (path: string) => /\.svg$/i.test(path);

function gameIcon(name: string, path: Path): Icon {
  return {
    name,
    viewBox: GAME_ICON_BOX,
    inkBox: () => pathBounds(path),
    draw: (fill, stroke) =>
      [stroke && stroked(path, stroke), fill && filled(path, fill)].filter((node) => node !== undefined),
  };
}

const NAMES_A_PAINT = /\b(fill|stroke)\s*[=:]\s*(?!["'\s]*none)/;
/** Icon sites give their icons out in black or white. */
const PLAIN_INKS = ['0,0,0', '255,255,255'];

/**
 * Lets `fill` colour a deck's own icon that has no `currentColor`. One that names no colour takes the fill around it, as
 * in SVG. One of a single colour takes a fill that is meant for it. One of several colours keeps them, and so does
 * a picture, unless it is plain black or white.
 */
function takingFill(icon: Icon, markup: string): Icon {
  if (/currentcolor/i.test(markup)) return icon;
  const taking = (mayReplace: (ink: string) => boolean): Icon => {
    const drawings = new RecentMap<string, readonly SceneNode[]>(50);
    const draw: Icon['draw'] = (fill, outline, resources) => {
      const nodes = icon.draw(fill, outline, resources);
      return remember(drawings, JSON.stringify(fill ?? ''), () => {
        const [ink, another] = new Set(nodes.flatMap(inksOf));
        return fill && ink && !another && mayReplace(ink) ? nodes.map((node) => painted(node, fill)) : nodes;
      });
    };
    return { ...icon, draw };
  };
  const alone = taking(() => true);
  const shared = taking((ink) => PLAIN_INKS.includes(ink));
  if (icon.isArt) return { ...icon, inFill: { alone: shared, shared } };
  return NAMES_A_PAINT.test(markup) ? { ...icon, inFill: { alone, shared } } : alone;
}

function inksOf(node: SceneNode): string[] {
  if (node.kind === 'group') return node.children.flatMap(inksOf);
  // A picture counts as several inks.
  return node.kind === 'picture' ? ['one', 'another'] : coloursOf(node).map(({ rgb }) => rgb.join());
}

function painted(node: SceneNode, fill: Paint): SceneNode {
  if (node.kind === 'picture') return node;
  if (node.kind === 'group') {
    const inside = node.transform ? paintInside(fill, node.transform) : fill;
    const children = node.children.map((child) => painted(child, inside));
    return group(children, node);
  }
  // What was faint stays faint, and what fades out still does.
  const instead = (own: Paint): Paint =>
    own.kind === 'colour' ? faded(fill, own.alpha) : mapColours(own, ({ alpha }) => ({ ...averageOf(fill), alpha }));
  if (node.kind === 'text') {
    const { outline } = node;
    return { ...node, fill: instead(node.fill), outline: outline && { ...outline, paint: instead(outline.paint) } };
  }
  const { stroke } = node;
  return {
    ...node,
    fill: node.fill && instead(node.fill),
    stroke: stroke && { ...stroke, paint: instead(stroke.paint) },
  };
}
