// What an order would print, and what stands in its way.

import { useEffect, useRef, useState } from 'preact/hooks';
import { counted } from '../../../../engine/base/messages.ts';
import { choose } from '../../../ui/choices.ts';
import { Button, Dialog } from '../../../ui/controls.tsx';
import { deck } from '../../../ui/deck.ts';
import { CardPicture } from '../../../ui/picture.tsx';
import { ProblemList } from '../../../ui/problems.tsx';
import { languageName, sentence } from '../../../ui/words.ts';
import type { Order, print } from '../../backend/print.ts';
import { ask } from '../connection.ts';
import { useAddress } from '../start/face.tsx';
import { goToTranslation } from '../translate/strings.ts';
import { inOurWords, reworded } from '../wording.ts';

export type Preview = Awaited<ReturnType<typeof print.questions.preview>>;
type ShownFile = Preview['files'][number];

const PIXELS = 560;
const MOST_CARDS = 60;

interface SheetProps {
  readonly id: string;
  readonly file: ShownFile;
  readonly at: number;
  readonly size?: number;
}

/** It is painted once it comes into view. The picture before it stays until then. */
function Sheet({ id, file: { path, title, shown }, at, size }: SheetProps) {
  const element = useRef<HTMLSpanElement>(null);
  const [known, setKnown] = useState<{ id: string; picture?: { type: string; bytes: Uint8Array } }>();
  useEffect(() => {
    let isWanted = true;
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      ask('print.page', { id, path, at, size }).then(
        (picture) => isWanted && setKnown({ id, picture }),
        () => undefined,
      );
    });
    if (element.current) observer.observe(element.current);
    return () => {
      isWanted = false;
      observer.disconnect();
    };
  }, [id, path, at]);
  const [address, extent] = [useAddress(known?.picture), shown[at]];
  return (
    <span
      ref={element}
      class="paper"
      aria-busy={known?.id !== id}
      style={{ aspectRatio: extent ? `${extent.width} / ${extent.height}` : undefined }}
    >
      {address && <img src={address} alt={`${title}, page ${at + 1}`} />}
    </span>
  );
}

const describeFile = ({ cards, noun, sheets, pages }: Omit<ShownFile, 'shown'>): string =>
  cards !== undefined && sheets !== undefined
    ? `${counted(cards, noun ?? 'card')} on ${counted(sheets, 'sheet')}`
    : pages
      ? counted(pages, 'page')
      : '';

export function Sheets({ id, files }: { id: string; files: readonly ShownFile[] }) {
  const [near, setNear] = useState<{ file: ShownFile; at: number }>();
  return (
    <>
      {files
        .toSorted((one, other) => Math.sign(other.shown.length) - Math.sign(one.shown.length))
        .map((file, index) => (
          <div key={`${file.title} ${index}`} class="print-file">
            <p>
              <strong>{file.title}</strong> <span class="quiet">{describeFile(file)}</span>
              {file.title !== file.name && <span class="place quiet">{file.name}</span>}
            </p>
            {file.note && <p class="quiet">{sentence(inOurWords(file.note))}.</p>}
            <div class="sheets">
              {file.shown.map((_, at) => (
                <Button
                  key={at}
                  class="plain"
                  label={`Look closer at page ${at + 1} of ${file.title}`}
                  onClick={() => setNear({ file, at })}
                >
                  <Sheet id={id} file={file} at={at} size={Math.round(PIXELS * Math.min(2, devicePixelRatio))} />
                </Button>
              ))}
            </div>
            {(file.pages ?? 0) > file.shown.length && (
              <p class="quiet">
                The first {file.shown.length} pages are shown. The file has all {file.pages}.
              </p>
            )}
          </div>
        ))}
      {near && (
        <Dialog title={`${near.file.title}, page ${near.at + 1}`} class="near-sheet" onClose={() => setNear(undefined)}>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else that takes the focus. */}
          <div tabIndex={0}>
            <Sheet id={id} {...near} />
          </div>
        </Dialog>
      )}
    </>
  );
}

/** For an export of single pictures. They are in the language that the studio shows. */
export function SomeCards({ order: { only, component, product, bleed, lang } }: { order: Order }) {
  const cards = [...(deck.value?.cards.values() ?? [])].filter(
    (card) => card.count > 0 && (only?.includes(card.id) ?? true) && (component?.includes(card.component) ?? true),
  );
  const hasBleed = product === 'png' ? Number.parseFloat(String(bleed)) > 0 : product !== 'tts';
  return (
    <div class="print-file">
      {deck.value && lang !== deck.value.language && (
        <p class="callout">
          They are shown here in {languageName(deck.value.language)}, and are made in the language that you chose.
        </p>
      )}
      {hasBleed && <p class="quiet">The pink line is where they are cut. Keep what matters inside the blue one.</p>}
      <div class="sheets of-cards">
        {cards.slice(0, hasBleed ? MOST_CARDS / 5 : MOST_CARDS).map(({ id }) => (
          <CardPicture
            key={id}
            id={id}
            form={hasBleed ? 'large' : 'thumbnail'}
            guides={hasBleed ? ['bleed', 'trim', 'safe'] : []}
          />
        ))}
      </div>
      <p class="quiet">{counted(cards.length, deck.value?.facts.noun ?? 'card')} in all.</p>
    </div>
  );
}

const MOST_LINKS = 4;

/** Each leads to where it is mended. */
export function Obstacles({ problems, lang }: { problems: Preview['problems']; lang?: string }) {
  const go = (to: Record<string, string>) => () => choose({ ...to, print: '' }, true);
  return (
    <ProblemList
      most={30}
      problems={problems.map(reworded)}
      actions={({ cards, file, line }) =>
        file.endsWith('.po') ? (
          <Button class="link" onClick={() => goToTranslation({ file, line, language: lang }, { print: '' })}>
            Go to the translation
          </Button>
        ) : (
          <>
            {cards.slice(0, MOST_LINKS).map((card) => (
              <Button key={card} class="link" onClick={go({ screen: 'data', card })}>
                Go to {deck.value?.cards.get(card)?.name || card}
              </Button>
            ))}
            {cards.length > MOST_LINKS && <span>and {cards.length - MOST_LINKS} more</span>}
            {/\.(hbs|ya?ml|md|svg|json)$/.test(file) && (
              <Button class="link" onClick={go({ screen: 'files', file, line: String(line ?? '') })}>
                Open {file}
              </Button>
            )}
          </>
        )
      }
    />
  );
}
