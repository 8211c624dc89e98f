import { findChromium, findFirefox, NO_BROWSER } from './chromium.mjs';

/** Speaks after the summary, where it cannot be missed. */
export default function sayIfSkipped() {
  return () => {
    if (process.env.SCROLLWORK_NEEDS_BROWSER) return;
    if (!findChromium()) console.warn(`The tests in a browser were skipped: ${NO_BROWSER}.`);
    if (!findFirefox()) console.warn('The test in Firefox was skipped: there is none on PATH.');
  };
}
