import { slug } from '../../base/slug.ts';

const KEY_WORDS = 5;

/** Makes keys from words, for strings that have no id. Adding or moving one string changes no other key. */
export class WordKeys {
  private readonly uses = new Map<string, number>();

  next(prefix: string, text: string): string {
    const words = slug(
      text.replace(/\{\{.*?\}\}|\]\(.*?\)|, plural,|(?<=[,}] ?)(zero|one|two|few|many|other) ?(?=\{)/g, ' '),
      'text',
    );
    const base = `${prefix}.${words.split('-').slice(0, KEY_WORDS).join('-')}`;
    const uses = (this.uses.get(base) ?? 0) + 1;
    this.uses.set(base, uses);
    return uses === 1 ? base : `${base}.${uses}`;
  }
}

export const hasWords = (text: unknown): text is string => typeof text === 'string' && /\p{L}/u.test(text);
