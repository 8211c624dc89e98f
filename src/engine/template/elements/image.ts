import { dirname, join, relative } from 'pathe';
import { type DeckFiles, forward } from '../../base/files.ts';
import { fitInto, grow } from '../../base/geometry.ts';
import { isPicturePath, isWebAddress, unescaped } from '../../base/picture-paths.ts';
import { artNamed, drawArt, isArt, placeArt } from '../pictures/art.ts';
import { aspectPlacementOf } from '../svg/definitions.ts';
import type { ElementKind, StyledElement } from '../svg/document.ts';
import { isHidden } from '../svg/paint.ts';
import { BOX_ATTRIBUTES } from '../svg/properties.ts';
import { drawIcon } from './icon.ts';

/** A template's paths start from the deck's folder. A drawing program starts them from the drawing, and escapes them. */
export function pathOf(href: string, styled: StyledElement, files: DeckFiles): string {
  if (/^([a-z][a-z\d+.-]*:|[/\\])/i.test(href)) return href;
  const { file } = styled.element.place();
  const folder = relative(files.ownerOf(file).folder, dirname(file));
  const fromDeck = [href, unescaped(href)];
  const fromDrawing = fromDeck.map((path) => join(folder, forward(path)));
  const paths = styled.document.isTemplate ? [...fromDeck, ...fromDrawing] : [...fromDrawing, ...fromDeck];
  return paths.find((path) => files.mayRead(path)) ?? paths[0] ?? href;
}

export const image: ElementKind = {
  attributes: [...BOX_ATTRIBUTES, 'href', 'fit', 'bleed', 'preserveAspectRatio', 'image-rendering'],
  isEmpty: true,
  draw(styled) {
    const attribute = styled.linkAttribute();
    if (styled.own[attribute] === undefined) return styled.reportMissing('an <image> needs a picture', 'add href="…"');
    const { resources, report, isTemplate, unitsPerMm } = styled.document;
    const { icons } = resources;
    const href = styled.text(attribute);
    // `preserveAspectRatio` says how a picture is scaled and aligned, and `fit` overrides the scaling.
    const written = aspectPlacementOf(styled);
    const fit = styled.choice('fit', ['cover', 'contain', 'stretch']) ?? written.fit;
    const [width, height] = [styled.extent('width'), styled.extent('height')];
    if (!href) return undefined;
    const [path, place] = [pathOf(href, styled, icons.files), styled.placeOf(attribute)];
    const isFile = !isWebAddress(href) && (isPicturePath(href) || icons.files.mayRead(path));
    const art =
      !isFile && isArt(href, resources) ? artNamed(href, place, report, resources) : icons.picture(path, place, report);
    if (!art) return undefined;
    if (isTemplate && width === undefined && height === undefined)
      return styled.reportMissing('an <image> needs a size', 'add width="…" and height="…"');
    const aspect = art.viewBox.width / art.viewBox.height;
    const across = width ?? (height === undefined ? art.viewBox.width : height * aspect);
    const box = styled.box({ width: across, height: across / aspect });
    if (!(box.width > 0 && box.height > 0) || isHidden(styled)) return undefined;
    const { origin } = styled.element;
    if (!isFile && !art.isArt && styled.own.fill !== undefined) {
      const painted = drawIcon(art, box, styled);
      return painted && { ...painted, frame: box };
    }
    const bleed = styled.extent('bleed');
    const drawn =
      bleed && fit !== 'contain' && art.isArt && !art.fillBox
        ? drawArt(art, fitInto(art.viewBox, box, { ...written, fit }), grow(box, bleed), resources)
        : placeArt(art, box, { ...written, fit }, resources, unitsPerMm);
    return { ...drawn, place: origin.place, origin, frame: box };
  },
};
