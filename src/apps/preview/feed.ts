import type { ServerResponse } from 'node:http';
import type { LanguageState, LiveDeck } from './live-deck.ts';
import type { CardEntry, ServerMessage } from './protocol.ts';

/** How often problems are sent while the deck is being checked. */
const PROBLEMS_MS = 100;
const RECONNECT_MS = 500;
const MOST_LANGUAGES = 2;

interface SentDeck {
  readonly revision: string;
  readonly order: string;
  readonly entries: ReadonlyMap<string, CardEntry>;
}

/** Keeps one open page up to date, by sending it only what has changed. */
export class Feed {
  private readonly decks = new Map<string, SentDeck>();
  private readonly lastSent = new Map<string, string>();
  private updating = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly deck: LiveDeck,
    private readonly asked: readonly string[],
    private readonly build: string,
    private readonly response: ServerResponse,
  ) {}

  start(): void {
    const { deck, response } = this;
    const now = () => {
      this.updating = this.updating.then(() => this.update()).catch((error) => void response.destroy(error));
    };
    const soon = () => {
      this.timer ??= setTimeout(() => {
        this.timer = undefined;
        now();
      }, PROBLEMS_MS);
    };
    deck.on('read', now).on('drawn', soon);
    response.on('close', () => {
      deck.off('read', now).off('drawn', soon);
      clearTimeout(this.timer);
    });
    response.write(`retry: ${RECONNECT_MS}\n\n`);
    now();
  }

  private async update(): Promise<void> {
    const { deck, build } = this;
    const { languages, defaultLanguage = '' } = deck;
    const [first = '', ...others] = this.asked.slice(0, MOST_LANGUAGES);
    const main = languages.includes(first) ? first : defaultLanguage;
    const shown = [main, ...others.filter((language) => language !== main && languages.includes(language))];
    this.sendIfNew('hello', { kind: 'hello', build, languages, shown });
    for (const language of shown) {
      const state = await deck.stateOf(language);
      const { view, blockers } = state;
      this.sendCards(language, state);
      const isChecked = blockers.length > 0 || view?.isChecked === true;
      const problems = deck.problemsOf(state);
      this.sendIfNew(`problems ${language}`, { kind: 'problems', language, isChecked, problems });
      if (view) deck.verify(view);
    }
  }

  private sendCards(language: string, { view, revision }: LanguageState): void {
    const sent = this.decks.get(language);
    if (!view || sent?.revision === revision) return;
    const { entries, facts } = view;
    const ids = entries.map(({ id }) => id);
    const order = JSON.stringify(ids);
    const cards = entries.filter(({ id, stamp, words }) => {
      const known = sent?.entries.get(id);
      return known?.stamp !== stamp || known.words !== words;
    });
    this.decks.set(language, { revision, order, entries: new Map(entries.map((entry) => [entry.id, entry])) });
    const newOrder = sent?.order === order ? undefined : ids;
    this.send(
      JSON.stringify({ kind: 'deck', language, revision, facts, cards, order: newOrder } satisfies ServerMessage),
    );
  }

  private sendIfNew(topic: string, message: ServerMessage): void {
    const text = JSON.stringify(message);
    if (this.lastSent.get(topic) !== text) this.send(text);
    this.lastSent.set(topic, text);
  }

  private send(text: string): void {
    // Left to itself, Node would hold this back until the next language has been opened.
    this.response.cork();
    this.response.write(`data: ${text}\n\n`);
    this.response.uncork();
  }
}
