// What the user has chosen. It lives in the address, so it outlasts a reload and can be bookmarked.

import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { remember } from '../../engine/base/collections.ts';

type Choices = Readonly<Record<string, string | undefined>>;

const fromAddress = (): Choices => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

const choices = signal(fromAddress());
const each = new Map<string, ReadonlySignal<string>>();

// It comes at once. Before a `hashchange` came, a choice could write the old address back.
addEventListener('popstate', () => {
  choices.value = fromAddress();
});

/** It is empty if nothing is chosen. A component that reads it is drawn again when it changes. */
export const chosen = (name: string): string =>
  remember(each, name, () => computed(() => choices.value[name] ?? '')).value;

/** With `isStep`, the browser's Back button undoes it. */
export function choose(changes: Choices, isStep = false): void {
  const made = Object.entries({ ...choices.peek(), ...changes }).flatMap(([name, value]) =>
    value ? [[name, value]] : [],
  );
  history[isStep ? 'pushState' : 'replaceState'](null, '', `#${new URLSearchParams(made)}`);
  choices.value = Object.fromEntries(made);
}

/** Names a problem as `fault` in the address, for the next screen to go to its cell or its layer. */
export const faultOf = ({ place, column = 0 }: { place: string; column?: number }): string => `${place}:${column}`;
