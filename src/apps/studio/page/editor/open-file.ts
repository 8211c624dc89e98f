// A file's text as the user sees it: what is saved, with their own typing on top until that is saved too.

import { signal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { remember } from '../../../../engine/base/collections.ts';
import type { FileContent } from '../../backend/files.ts';
import { useAnswer } from '../connection.ts';
import { edit } from '../outbox.ts';

class OpenFile {
  readonly content = signal<FileContent>();
  /** The keystrokes so far, and how many of them have been saved or given up. */
  readonly typed = signal(0);
  readonly settled = signal(0);

  constructor(readonly path: string) {}

  /** Each edit starts from the text of the one before, so the backend can tell this typing from others' changes. */
  async write(base: string, text: string): Promise<void> {
    const { path } = this;
    this.typed.value++;
    this.content.value = { path, kind: 'text', text };
    await edit(
      'files.write',
      { path, base, text },
      {
        typed: text,
        join: (earlier) => (earlier.path === path && earlier.text === base ? { ...earlier, text } : undefined),
      },
    );
    this.settled.value++;
  }
}

/** They outlive a screen, as their edits do. */
const opened = new Map<string, OpenFile>();

export const openFile = (path: string): OpenFile => remember(opened, path, () => new OpenFile(path));

/** Follows a file. What was read before the last keystroke was saved is out of date, and is passed over. */
export function useFile(path: string) {
  const file = openFile(path);
  const typed = file.typed.value;
  const isSaved = typed === file.settled.value;
  const { value, failure, isFresh } = useAnswer('files.read', isSaved ? { path } : undefined, typed);
  useLayoutEffect(() => {
    if (isFresh && !failure && value && file.typed.peek() === typed) file.content.value = value;
  }, [value, isFresh]);
  return { content: file.content.value, failure };
}
