import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { CardSide, ComponentSummary, Extent, Lines, Subject, Typed } from '../live/protocol.ts';
import { componentOf, deck, shown } from './deck.ts';
import { LivePicture, type PictureForm } from './live-picture.ts';
import './picture.css';

interface PictureProps extends Subject {
  readonly typed?: Typed;
  readonly form: PictureForm;
  readonly description?: string;
}

/** A side or a page that follows the deck. Its language must be one that is shown. */
export function Picture({ form, description = '', lang, of, id, component, typed }: PictureProps) {
  const element = useRef<HTMLSpanElement>(null);
  const live = useRef<{ picture: LivePicture; stamp?: string }>(undefined);
  const { revision = '', cards } = shown.value.find(({ language }) => language === lang) ?? {};
  const stamp = `${lang} ${of} ${id} ${component} ${cards?.get(id)?.stamp} ${typed?.field} ${typed?.text}`;
  useLayoutEffect(() => {
    if (!element.current) return;
    const subject = { lang, of, id, component, typed };
    live.current ??= { picture: new LivePicture(element.current, subject, form, description) };
    Object.assign(live.current.picture, { subject, description });
    live.current.picture.want(`${revision} ${stamp}`, form === 'large' || stamp !== live.current.stamp);
    live.current.stamp = stamp;
  }, [revision, stamp]);
  useLayoutEffect(() => () => live.current?.picture.discard(), []);
  return <span class="picture" ref={element} />;
}

export type Guide = 'bleed' | 'trim' | 'safe';

/** The guides of any shape, in millimetres from the corner of the trim. */
export function linesOf({ size, corner = 0, lines }: ComponentSummary, side: CardSide): Lines {
  const { bleed = 0, safe = 0 } = deck.value?.facts ?? {};
  const at = (by: number, r: number) => {
    const [across, down] = [size.width + 2 * (by - r), size.height + 2 * (by - r)];
    const turn = (x: number, y: number) => `a${r} ${r} 0 0 1 ${x * r} ${y * r}`;
    return `M${r - by} ${-by}h${across}${turn(1, 1)}v${down}${turn(-1, 1)}h${-across}${turn(-1, -1)}v${-down}${turn(1, -1)}Z`;
  };
  return lines?.[side] ?? { trim: at(0, corner), bleed: at(bleed, 0), safe: at(-safe, 0), fold: '' };
}

const viewBox = ({ width, height }: Extent, margin: number) =>
  `${-margin} ${-margin} ${width + 2 * margin} ${height + 2 * margin}`;

interface PieceProps {
  readonly component: ComponentSummary;
  readonly side?: CardSide;
  /** How much bleed the picture in it has. */
  readonly bleed?: number;
  readonly guides?: readonly Guide[];
  readonly children: ComponentChildren;
}

/** Cuts a picture to its component's shape, and draws guides on it. It is as large as `--room-x` and `--room-y` allow. */
export function Piece({ component, side = 'face', bleed = 0, guides = [], children }: PieceProps) {
  const { size } = component;
  const lines = linesOf(component, side);
  const margin = guides.includes('bleed') ? bleed : 0;
  const edge = margin > 0 ? lines.bleed : lines.trim;
  const mask = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${viewBox(size, margin)}" preserveAspectRatio="none"><path d="${edge}"/></svg>`;
  const style = {
    '--width': `${size.width + 2 * margin}`,
    '--height': `${size.height + 2 * margin}`,
    '--spare': `${bleed - margin}`,
    '--mask': `url("data:image/svg+xml,${encodeURIComponent(mask)}")`,
  };
  return (
    <span class="piece" style={style}>
      <span class="piece-cut">{children}</span>
      {guides.length > 0 && (
        <svg class="guides" viewBox={viewBox(size, margin)} aria-hidden="true">
          <Guides lines={lines} guides={guides} />
        </svg>
      )}
    </span>
  );
}

/** For an SVG of the class `guides`, in millimetres. */
export const Guides = ({ lines, guides }: { lines: Lines; guides: readonly Guide[] }) => (
  <>
    {guides.includes('bleed') && <path class="bleed" d={lines.bleed + lines.trim} />}
    {guides.includes('trim') && <path class="trim" d={lines.trim} />}
    {guides.includes('trim') && <path class="trim is-fold" d={lines.fold} />}
    {guides.includes('safe') && <path class="safe-shadow" d={lines.safe} />}
    {guides.includes('safe') && <path class="safe" d={lines.safe} />}
  </>
);

interface CardProps extends Pick<PieceProps, 'side' | 'guides'> {
  readonly id: string;
  readonly lang?: string;
  readonly form?: 'thumbnail' | 'large';
  readonly typed?: Typed;
}

/** One side of a card as it looks when cut. It shows nothing if there is no such card. */
export function CardPicture({ id, lang, side = 'face', form = 'large', guides, typed }: CardProps) {
  const card = deck.value?.cards.get(id);
  const component = componentOf(card);
  if (!deck.value || !card || !component) return null;
  const description = form === 'large' ? `${card.name || id}: ${side === 'face' ? 'front' : 'back'}` : '';
  return (
    <Piece component={component} side={side} guides={guides} bleed={form === 'large' ? deck.value.facts.bleed : 0}>
      <Picture
        lang={lang ?? deck.value.language}
        of={side}
        id={id}
        form={form}
        description={description}
        typed={typed}
      />
    </Piece>
  );
}
