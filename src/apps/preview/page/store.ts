// The page's copy of what the server knows, and the connection that keeps it up to date.

import type { CardEntry, DeckMessage, DeckSummary, HelloMessage, Problem, ServerMessage } from '../../live/protocol.ts';

const RETRY_MS = 1000;

export interface ShownDeck {
  readonly language: string;
  readonly revision: string;
  readonly facts: DeckSummary;
  readonly order: readonly string[];
  readonly cards: ReadonlyMap<string, CardEntry>;
}

export interface ShownProblem extends Problem {
  /** Set if two languages are shown, and only one of them has it. */
  readonly language?: string;
}

class Store {
  hello: HelloMessage | undefined;
  isConnected = true;
  /** The errors come first. */
  problems: readonly ShownProblem[] = [];
  private byCard = new Map<string, ShownProblem[]>();
  private readonly decks = new Map<string, ShownDeck>();
  private readonly byLanguage = new Map<string, { problems: readonly Problem[]; isChecked: boolean }>();

  /** One language, or two side by side. It is empty until the deck has been readable once. */
  get shown(): ShownDeck[] {
    const decks = (this.hello?.shown ?? []).map((language) => this.decks.get(language));
    return decks[0] ? decks.filter((deck) => deck !== undefined) : [];
  }

  get isChecked(): boolean {
    return this.hello?.shown.every((language) => this.byLanguage.get(language)?.isChecked) ?? false;
  }

  get blockers(): ShownProblem[] {
    return this.problems.filter(({ isBlocking }) => isBlocking);
  }

  problemsOn(id: string): readonly ShownProblem[] {
    return this.byCard.get(id) ?? [];
  }

  receive(message: ServerMessage): void {
    if (message.kind === 'deck') this.decks.set(message.language, this.updated(message));
    else {
      if (message.kind === 'hello') this.hello = message;
      else this.byLanguage.set(message.language, message);
      this.gatherProblems();
    }
  }

  private updated({ language, revision, facts, order, cards: changed }: DeckMessage): ShownDeck {
    const before = this.decks.get(language);
    const fresh = new Map(changed.map((card) => [card.id, card]));
    const ids = order ?? before?.order ?? [];
    const cards = ids.flatMap((id) => fresh.get(id) ?? before?.cards.get(id) ?? []);
    return { language, revision, facts, order: ids, cards: new Map(cards.map((card) => [card.id, card])) };
  }

  private gatherProblems(): void {
    const languages = this.hello?.shown ?? [];
    const all = new Map<string, ShownProblem>();
    for (const language of languages) {
      for (const problem of this.byLanguage.get(language)?.problems ?? []) {
        const key = JSON.stringify(problem);
        all.set(key, languages.length > 1 && !all.has(key) ? { ...problem, language } : problem);
      }
    }
    this.problems = [...all.values()].sort((one, other) => one.severity.localeCompare(other.severity));
    this.byCard = new Map();
    for (const problem of this.problems)
      for (const id of problem.cards) this.byCard.set(id, [...this.problemsOn(id), problem]);
  }
}

export const store = new Store();

export const addressOf = (path: string, query: object): string =>
  `${path}?${new URLSearchParams(Object.entries(query))}`;

/** Returns undefined if the server or the thing has gone. The connection reports either by itself. */
export async function ask<Answer>(path: string, query: object): Promise<Answer | undefined> {
  try {
    const response = await fetch(addressOf(path, query));
    return response.ok ? await response.json() : undefined;
  } catch {
    return undefined;
  }
}

/** Listens to the server, and finds it again when it is restarted. Returns a function that chooses the languages. */
export function connect(onMessage: (message: ServerMessage) => void, onLoss: () => void) {
  let current: EventSource | undefined;
  let address = '';
  const open = () => {
    current?.close();
    if (document.hidden) return;
    const source = new EventSource(address);
    current = source;
    source.onmessage = ({ data }) => onMessage(JSON.parse(data));
    source.onerror = () => {
      onLoss();
      // Some browsers give up on a server that has gone.
      if (source.readyState === EventSource.CLOSED) setTimeout(() => current === source && open(), RETRY_MS);
    };
  };
  // A browser opens only six connections to one server, and forgotten tabs would use them up.
  document.addEventListener('visibilitychange', open);
  return (languages: readonly string[]) => {
    const wanted = `/events?${new URLSearchParams(languages.map((language) => ['lang', language]))}`;
    if (wanted === address) return;
    address = wanted;
    open();
  };
}
