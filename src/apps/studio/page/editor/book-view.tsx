import type { Signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import { deck } from '../../../ui/deck.ts';
import type { PagePlace } from '../../backend/shown-on.ts';
import { ask } from '../connection.ts';
import { openFile } from './open-file.ts';
import { PageView } from './page-view.tsx';

/** The cursor passes over many lines on its way. */
const REST_MS = 250;
const LINES = 8;

/** The rulebook's pages, at the place of a line of its file. */
export function BookView({ path, line }: { path: string; line: Signal<number> }) {
  const [at, setAt] = useState<PagePlace>();
  const [number, lang] = [line.value, deck.value?.language];
  useEffect(() => {
    let isWanted = true;
    const timer = setTimeout(async () => {
      const content = openFile(path).content.peek();
      if (content?.kind !== 'text' || !lang) return;
      const lines = content.text.split('\n');
      // What follows the last lines is nothing to go by.
      const start = Math.min(
        number - 1,
        lines.findLastIndex((each) => /\p{L}/u.test(each)),
      );
      const words = lines.slice(start, start + LINES).join('\n');
      const place = await ask('rulebook.page', { lang, words }).catch(() => undefined);
      if (isWanted && place) setAt(place);
    }, REST_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [number, lang]);
  return <PageView of="rulebook" at={at} />;
}
