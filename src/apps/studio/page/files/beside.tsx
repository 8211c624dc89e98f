// What a file draws, beside its text.

import type { Signal } from '@preact/signals';
import { ChevronLeft, ChevronRight } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import { choose, chosen } from '../../../ui/choices.ts';
import { Button } from '../../../ui/controls.tsx';
import { deck, hello, problemsOn } from '../../../ui/deck.ts';
import { CardPicture } from '../../../ui/picture.tsx';
import { ProblemList } from '../../../ui/problems.tsx';
import type { CardPlace } from '../../backend/shown-on.ts';
import { addressOf, useAnswer } from '../connection.ts';
import { BookView } from '../editor/book-view.tsx';
import { openFile } from '../editor/open-file.ts';
import { PageView } from '../editor/page-view.tsx';

export function Beside({ path, line }: { path: string; line: Signal<number> }) {
  const isBook = useAnswer('rulebook.path', {}).value === path;
  const isDrawing = /\.svg$/i.test(path);
  const lang = useLanguageOf(path);
  const asked =
    lang && !isBook && !isDrawing ? { path, lang, line: /\.(hbs|po)$/.test(path) ? 0 : line.value } : undefined;
  const { value } = useAnswer('files.drawn', asked);
  // A broken template is used by no card, and its last drawing should stay.
  const [place, setPlace] = useState(value?.place);
  useEffect(() => value?.place && setPlace(value.place), [value]);
  const content = openFile(path).content;
  const inner =
    (isBook && <BookView path={path} line={line} />) ||
    (isDrawing && content.value?.kind === 'text' && <Drawing text={content.value.text} />) ||
    (place && ('ids' in place ? <Cards {...place} path={path} lang={lang} /> : <PageView of={place.of} at={place} />));
  return inner ? <div class="beside">{inner}</div> : null;
}

/** A language's files have their problems and their cards only while that language is followed. */
function useLanguageOf(path: string): string | undefined {
  const named = /^locales\/(.+)\.(po|yaml)$/.exec(path)?.[1]?.replaceAll('_', '-').toLowerCase();
  const own = hello.value?.languages.find((each) => each.toLowerCase() === named);
  useEffect(() => {
    if (!own) return;
    const before = chosen('beside');
    choose({ beside: own });
    return () => chosen('beside') === own && choose({ beside: before });
  }, [own]);
  return own ?? deck.value?.language;
}

const Drawing = ({ text }: { text: string }) => (
  <div class="picture-stage">
    <img src={addressOf({ type: 'image/svg+xml', bytes: new TextEncoder().encode(text) })} alt="What this file draws" />
  </div>
);

function Cards({ of, ids, path, lang }: CardPlace & { path: string; lang?: string }) {
  const at = Math.max(0, ids.indexOf(chosen('card')));
  const id = ids[at] ?? '';
  const step = (by: number) => choose({ card: ids.at((at + by) % ids.length) });
  return (
    <>
      <div class="toolbar">
        <strong dir="auto">{deck.value?.cards.get(id)?.name || id}</strong>
        <span class="spacer" />
        {ids.length > 1 && (
          <>
            <Button icon={ChevronLeft} label="Previous card" onClick={() => step(-1)} />
            <span class="quiet">
              {at + 1} of {ids.length}
            </span>
            <Button icon={ChevronRight} label="Next card" onClick={() => step(1)} />
          </>
        )}
      </div>
      <div class="card-stage">
        <CardPicture id={id} side={of} lang={lang} />
      </div>
      <ProblemList problems={problemsOn(id).filter(({ file }) => file !== path)} most={1} />
    </>
  );
}
