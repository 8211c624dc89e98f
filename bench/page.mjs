// What the benchmarks in a browser share.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

export function copyExpansion(folder) {
  for (const name of ['cards.yaml', 'rules.yaml', 'rulebook.md', 'templates', 'locales'])
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
}

/** In the page: `window.shown` gives the time just after the first frame with another picture. */
export function awaitPicture(picture) {
  const { look } = picture.dataset;
  window.shown = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (picture.dataset.look === look) return;
      observer.disconnect();
      requestAnimationFrame(() => window.setTimeout(() => resolve(Date.now())));
    });
    observer.observe(picture, { attributeFilter: ['data-look'] });
  });
}

/** In the page: the times between 300 frames, in each of which it scrolls by `step` pixels. */
export async function framesOf(scroller, step = 0) {
  const frames = [];
  for (let last = await new Promise(requestAnimationFrame); frames.length < 300; ) {
    if (step) scroller.scrollBy(0, step);
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - last);
    last = now;
  }
  return frames;
}

export const quantile = (times, share) =>
  Math.round(times.toSorted((one, other) => one - other)[Math.ceil(share * times.length) - 1]);
