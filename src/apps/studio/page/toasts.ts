import { signal } from '@preact/signals';
import { sentence } from '../../ui/words.ts';
import type { Failure } from '../protocol.ts';

const SHOWN_MS = 6000;

export interface Toast {
  readonly text: string;
  readonly hint?: string;
  /** An error stays until it is dismissed, the next edit is saved, or its screen is left. */
  readonly isError?: boolean;
  readonly action?: { readonly label: string; run(): void };
}

export const toasts = signal<readonly Toast[]>([]);

export function dismiss(isGone: (toast: Toast) => unknown): void {
  if (toasts.value.some(isGone)) toasts.value = toasts.value.filter((each) => !isGone(each));
}

/** One that holds what was typed stays. */
export const dismissErrors = (): void => dismiss(({ isError, action }) => isError && !action);

/** Tells the user something in passing. A new remark takes the place of the last. */
export function say(toast: Toast): void {
  toasts.value = [...toasts.value.filter(({ text, isError }) => isError && text !== toast.text), toast];
  if (!toast.isError) setTimeout(() => dismiss((each) => each === toast), SHOWN_MS);
}

/** `typed` is what the user would otherwise have to type again. */
export function sayFailure({ message, hint }: Pick<Failure, 'message' | 'hint'>, typed?: string): void {
  const action = typed ? { label: 'Copy what I typed', run: () => navigator.clipboard.writeText(typed) } : undefined;
  say({ text: sentence(message), hint: sentence(hint), isError: true, action });
}
