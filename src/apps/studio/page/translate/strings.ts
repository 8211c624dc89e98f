// One language's strings as the user sees them: what is saved, with their own typing on top until that is saved too.

import { batch, computed, signal } from '@preact/signals';
import { basename } from 'pathe';
import { useEffect } from 'preact/hooks';
import { remember } from '../../../../engine/base/collections.ts';
import { choose } from '../../../ui/choices.ts';
import type { StringRow } from '../../backend/translation.ts';
import type { Failure } from '../../protocol.ts';
import { ask, loss, studio } from '../connection.ts';
import { edit } from '../outbox.ts';

export type State = 'missing' | 'optional' | 'review' | 'done';

export function stateOf({ translation, needsReview, isOptional }: StringRow): State {
  if (translation.trim() === '') return isOptional ? 'optional' : 'missing';
  return needsReview ? 'review' : 'done';
}

interface Typed {
  readonly parts: Partial<StringRow>;
  isSettled?: boolean;
}

export class Strings {
  private readonly saved = signal<readonly StringRow[]>();
  private readonly typed = signal<ReadonlyMap<string, Typed>>(new Map());
  readonly failure = signal<Failure>();
  readonly rows = computed(() => {
    const typed = this.typed.value;
    return this.saved.value?.map((row) => (typed.has(row.key) ? { ...row, ...typed.get(row.key)?.parts } : row));
  });
  /** The typing that is not saved yet, if its card can show it. */
  readonly ahead = signal<{ readonly card: string; readonly field: string; readonly text: string }>();
  private stamp?: string;
  private asking: 'no' | 'yes' | 'again' = 'no';

  constructor(readonly lang: string) {}

  /** `willPrint`: the text has all that must be kept, so the original will not print in its place. */
  type(
    { key, source, card, ...row }: StringRow,
    field: 'translation' | 'comment',
    text: string,
    willPrint = false,
  ): void {
    const { lang } = this;
    const name = key.slice(`card.${card}.`.length);
    const isOwn = card && key === `card.${card}.${name}` && !name.includes('.');
    const ahead = willPrint && isOwn ? { card, field: name, text } : undefined;
    this.ahead.value = ahead;
    const base = row[field];
    const parts = field === 'comment' ? { comment: text } : { translation: text, needsReview: false };
    const saving = edit(
      'translate.type',
      { lang, key, field, source, base, text },
      {
        typed: text,
        isForeseen: ahead !== undefined,
        join: (last) =>
          last.lang === lang && last.key === key && last.field === field ? { ...last, text } : undefined,
      },
    );
    saving.then(() => {
      if (this.ahead.value === ahead) this.ahead.value = undefined;
    });
    this.showUntil(saving, key, parts);
  }

  mark({ key }: StringRow, needsReview: boolean): void {
    this.showUntil(edit('translate.mark', { lang: this.lang, key, needsReview }), key, { needsReview });
  }

  private async showUntil(saving: Promise<unknown>, key: string, parts: Typed['parts']): Promise<void> {
    const own: Typed = { parts: { ...this.typed.value.get(key)?.parts, ...parts } };
    this.typed.value = new Map(this.typed.value).set(key, own);
    await saving;
    own.isSettled = true;
    this.refresh();
  }

  async refresh(): Promise<void> {
    const isAsking = this.asking !== 'no';
    this.asking = 'again';
    if (isAsking) return;
    while (this.asking === 'again') {
      this.asking = 'yes';
      await this.askOnce().catch((failure: Failure) => {
        this.failure.value = failure;
      });
    }
    this.asking = 'no';
  }

  private async askOnce(): Promise<void> {
    // Only what was saved before the question is sure to be in the answer.
    const settled = new Set([...this.typed.peek().values()].filter(({ isSettled }) => isSettled));
    const { stamp, rows, changed = [] } = await ask('translate.strings', { lang: this.lang, known: this.stamp });
    const next = [...(rows ?? this.saved.peek() ?? [])];
    for (const { at, row } of changed) next[at] = row;
    this.stamp = stamp;
    batch(() => {
      this.failure.value = undefined;
      if (rows || changed.length > 0) this.saved.value = next;
      if (settled.size > 0) this.typed.value = new Map([...this.typed.peek()].filter(([, each]) => !settled.has(each)));
    });
  }
}

/** Opens the string that a problem is about. */
export async function goToTranslation(
  { file, line, language }: { file: string; line?: number; language?: string },
  also: Parameters<typeof choose>[0],
): Promise<void> {
  const lang = language ?? basename(file, '.po');
  const string = file.endsWith('.po') ? await ask('translate.keyAt', { lang, line }).catch(() => '') : '';
  choose({ ...also, screen: 'translate', into: lang, string, ...(string && { card: '' }) }, true);
}

/** They outlive a screen, as their edits do. */
const opened = new Map<string, Strings>();

export function useStrings(lang: string): Strings {
  const strings = remember(opened, lang, () => new Strings(lang));
  useEffect(() => void strings.refresh(), [lang, studio.value?.revision, loss.value]);
  return strings;
}
