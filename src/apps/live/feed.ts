import { unique } from '../../engine/base/collections.ts';
import { PSEUDO } from '../../engine/base/language.ts';
import type { LanguageState, LiveDeck } from './live-deck.ts';
import type { CardEntry, ServerMessage } from './protocol.ts';

/** How often problems are sent while the deck is being checked. */
const PROBLEMS_MS = 100;

interface SentDeck {
  readonly revision: string;
  readonly order: string;
  readonly entries: ReadonlyMap<string, CardEntry>;
}

/** One open page. */
export interface Listener {
  /** Takes a `ServerMessage` as JSON. */
  send(message: string): void;
  fail(error: unknown): void;
}

/** Keeps a page up to date, by sending it only what has changed, until the function that this gives is called. */
export function feedPage(
  deck: LiveDeck,
  asked: readonly string[],
  build: string,
  { send, fail }: Listener,
): () => void {
  const sentDecks = new Map<string, SentDeck>();
  const lastSent = new Map<string, string>();
  let updating = Promise.resolve();
  let timer: ReturnType<typeof setTimeout> | undefined;

  const stopListening = deck.listen((event) => (event === 'read' ? now() : soon()));
  now();
  return () => {
    stopListening();
    clearTimeout(timer);
  };

  function now(): void {
    updating = updating.then(update).catch(fail);
  }

  function soon(): void {
    timer ??= setTimeout(() => {
      timer = undefined;
      now();
    }, PROBLEMS_MS);
  }

  async function update(): Promise<void> {
    const { languages, defaultLanguage = '' } = deck;
    const [first = '', ...others] = asked;
    const main = languages.includes(first) ? first : defaultLanguage;
    const named = (name: string) => languages.filter((each) => (name === 'all' ? each !== PSEUDO : each === name));
    const shown = unique([main, ...others.flatMap(named)]);
    sendIfNew('hello', { kind: 'hello', build, languages, shown });
    for (const language of shown) {
      const state = await deck.stateOf(language);
      const { view, blockers } = state;
      sendCards(language, state);
      const isChecked = blockers.length > 0 || view?.isChecked === true;
      sendIfNew(`problems ${language}`, { kind: 'problems', language, isChecked, problems: deck.problemsOf(state) });
      if (view) deck.verify(view);
    }
  }

  function sendCards(language: string, { view, revision }: LanguageState): void {
    const sent = sentDecks.get(language);
    if (!view || sent?.revision === revision) return;
    const { entries, facts } = view;
    const ids = entries.map(({ id }) => id);
    const order = JSON.stringify(ids);
    const cards = entries.filter(({ id, stamp, words }) => {
      const known = sent?.entries.get(id);
      return known?.stamp !== stamp || known.words !== words;
    });
    sentDecks.set(language, { revision, order, entries: new Map(entries.map((entry) => [entry.id, entry])) });
    const newOrder = sent?.order === order ? undefined : ids;
    send(JSON.stringify({ kind: 'deck', language, revision, facts, cards, order: newOrder } satisfies ServerMessage));
  }

  function sendIfNew(topic: string, message: ServerMessage): void {
    const text = JSON.stringify(message);
    if (lastSent.get(topic) !== text) send(text);
    lastSent.set(topic, text);
  }
}
