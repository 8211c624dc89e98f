import { useLayoutEffect, useRef } from 'preact/hooks';
import { Pages, useDocument } from '../../../ui/pages.tsx';
import type { PagePlace } from '../../backend/shown-on.ts';
import './editor.css';

interface PageViewProps {
  readonly of: PagePlace['of'];
  readonly lang?: string;
  readonly name?: string;
  /** What to bring into view. */
  readonly at?: PagePlace;
}

/** The pages of the rulebook or the charts, one below another. */
export function PageView({ of, lang, at, name = 'Pages' }: PageViewProps) {
  const details = useDocument({ of, lang });
  const element = useRef<HTMLElement>(null);
  const count = details?.pages.length;
  useLayoutEffect(() => {
    const stage = element.current;
    const page = at && stage?.querySelectorAll('figure')[at.page - 1];
    if (!stage || !page) return;
    const y = page.offsetTop + at.share * page.offsetHeight;
    const isInView = y > stage.scrollTop && y < stage.scrollTop + 0.85 * stage.clientHeight;
    if (!isInView) stage.scrollTop = Math.max(page.offsetTop - 20, y - 0.6 * stage.clientHeight);
  }, [at?.page, at?.share, count === undefined]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do.
    <section ref={element} class="page-view" aria-label={name} tabIndex={0}>
      {!count && <p class="quiet">{details ? 'There are no pages to show yet.' : 'Laying out the pages…'}</p>}
      <Pages details={details} of={of} lang={lang} />
    </section>
  );
}
