// The pages of the sheets, the charts or the rulebook.

import { useEffect, useState } from 'preact/hooks';
import type { DocumentDetails, DocumentName } from '../live/protocol.ts';
import { deck, shown, source } from './deck.ts';
import { Picture } from './picture.tsx';
import './pages.css';

interface Asked extends DocumentName {
  /** One of the languages that are shown. The default is the first. */
  readonly lang?: string;
}

/** Asks again after each save. It gives undefined until the first answer, and keeps the last one while there is none. */
export function useDocument({ of, component, lang = deck.value?.language ?? '' }: Asked): DocumentDetails | undefined {
  const name = `${of} ${component} ${lang}`;
  const revision = shown.value.find(({ language }) => language === lang)?.revision;
  const [known, setKnown] = useState<{ name: string; details: DocumentDetails }>();
  useEffect(() => {
    let isWanted = revision !== undefined;
    if (isWanted)
      source.value?.document({ of, component, lang }).then((details) => {
        if (isWanted && (details || known?.name !== name)) setKnown({ name, details: details ?? { pages: [] } });
      });
    return () => {
      isWanted = false;
    };
  }, [name, revision]);
  return known?.name === name ? known.details : undefined;
}

interface PagesProps extends Asked {
  /** What `useDocument` gives. */
  readonly details: DocumentDetails | undefined;
  readonly form?: 'thumbnail' | 'page';
}

/** A grid of pages, each at least `--page` wide. A page is drawn only when it is near the window. */
export function Pages({ details, of, component, lang = deck.value?.language ?? '', form = 'page' }: PagesProps) {
  return (
    <div class={`pages is-${form}`}>
      {details?.pages.map(({ width, height }, index) => {
        const id = String(index + 1);
        return (
          <figure key={`${of} ${component} ${id}`} style={{ '--width': `${width}`, '--height': `${height}` }}>
            <Picture lang={lang} of={of} component={component} id={id} form={form} description={`Page ${id}`} />
            <figcaption>{id}</figcaption>
          </figure>
        );
      })}
    </div>
  );
}
