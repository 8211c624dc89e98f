import { findChromium, NO_BROWSER } from './chromium.mjs';

/** Speaks after the summary, where it cannot be missed. */
export default function sayIfSkipped() {
  return () => {
    if (!findChromium() && !process.env.SCROLLWORK_NEEDS_BROWSER)
      console.warn(`The tests in a browser were skipped: ${NO_BROWSER}.`);
  };
}
