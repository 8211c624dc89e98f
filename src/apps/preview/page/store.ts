import type { CardEntry, DeckFacts, DeckNews, Hello, News, Problem } from '../protocol.ts';

export interface ShownDeck {
  readonly language: string;
  readonly revision: string;
  readonly facts: DeckFacts;
  readonly order: readonly string[];
  readonly cards: ReadonlyMap<string, CardEntry>;
}

export interface ShownProblem extends Problem {
  /** Set if two languages are shown, and only one of them has it. */
  readonly language?: string;
}

/** What the server has told of the deck. */
export class Store {
  hello: Hello | undefined;
  isConnected = true;
  /** Errors first. */
  problems: readonly ShownProblem[] = [];
  private byCard = new Map<string, ShownProblem[]>();
  private readonly decks = new Map<string, ShownDeck>();
  private readonly found = new Map<string, { problems: readonly Problem[]; isChecked: boolean }>();

  /** One, or two side by side. None until the deck has been readable once. */
  get shown(): ShownDeck[] {
    const decks = (this.hello?.shown ?? []).map((language) => this.decks.get(language));
    return decks[0] ? decks.filter((deck) => deck !== undefined) : [];
  }

  get isChecked(): boolean {
    return this.hello?.shown.every((language) => this.found.get(language)?.isChecked) ?? false;
  }

  get blockers(): ShownProblem[] {
    return this.problems.filter(({ isBlocking }) => isBlocking);
  }

  problemsOn(id: string): readonly ShownProblem[] {
    return this.byCard.get(id) ?? [];
  }

  hear(news: News): void {
    if (news.kind === 'deck') this.decks.set(news.language, this.updated(news));
    else {
      if (news.kind === 'hello') this.hello = news;
      else this.found.set(news.language, news);
      this.gatherProblems();
    }
  }

  private updated({ language, revision, facts, order, cards: changed }: DeckNews): ShownDeck {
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
      for (const problem of this.found.get(language)?.problems ?? []) {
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
