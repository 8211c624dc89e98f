// The page's copy of what the backend knows of the deck.

import { computed, signal } from '@preact/signals';
import { groupBy } from '../../engine/base/collections.ts';
import type {
  CardDetails,
  CardEntry,
  ComponentSummary,
  DeckMessage,
  DeckSummary,
  DocumentDetails,
  DocumentName,
  HelloMessage,
  LookReply,
  PictureQuestion,
  Problem,
  ServerMessage,
  Subject,
} from '../live/protocol.ts';

export interface ShownDeck {
  readonly language: string;
  readonly revision: string;
  readonly facts: DeckSummary;
  /** In the deck's order. */
  readonly cards: ReadonlyMap<string, CardEntry>;
}

export interface ShownProblem extends Problem {
  /** Set if several languages are shown, and only one of them has it. */
  readonly language?: string;
}

/** How the preview and the studio each reach the deck. An answer is undefined if the backend or the thing has gone. */
export interface Source {
  /** There is no address if the look is the known one. */
  picture(question: PictureQuestion): Promise<(LookReply & { readonly address?: string }) | undefined>;
  card(card: Pick<Subject, 'lang' | 'id'>): Promise<CardDetails | undefined>;
  document(name: DocumentName & Pick<Subject, 'lang'>): Promise<DocumentDetails | undefined>;
}

/** It is set once, before anything is drawn. */
export const source = signal<Source>();

export const hello = signal<HelloMessage>();

const decks = signal<Readonly<Record<string, ShownDeck>>>({});
const findings = signal<Readonly<Record<string, { problems: readonly Problem[]; isChecked: boolean }>>>({});

/** The languages that are shown. It is empty until the deck has been readable once. */
export const shown = computed((): readonly ShownDeck[] => {
  const all = (hello.value?.shown ?? []).map((language) => decks.value[language]);
  return all[0] ? all.filter((deck) => deck !== undefined) : [];
});

/** The first of them. */
export const deck = computed(() => shown.value[0]);

export const isChecked = computed(
  () => hello.value?.shown.every((language) => findings.value[language]?.isChecked) ?? false,
);

/** The errors come first. */
export const problems = computed((): readonly ShownProblem[] => {
  const languages = hello.value?.shown ?? [];
  const all = new Map<string, ShownProblem>();
  for (const language of languages)
    for (const problem of findings.value[language]?.problems ?? []) {
      // What is wrong in the source is found again in each translation, which says so in the message.
      const key = JSON.stringify({ ...problem, message: problem.message.replace(` (in ${language})`, '') });
      const known = all.get(key);
      all.set(key, { ...(known ?? problem), language: languages.length > 1 && !known ? language : undefined });
    }
  return [...all.values()].sort((one, other) => one.severity.localeCompare(other.severity));
});

export const blockers = computed(() => problems.value.filter(({ isBlocking }) => isBlocking));

const byCard = computed(() =>
  groupBy(
    problems.value.flatMap((problem) =>
      problem.cards.map((id) => ({
        id,
        problem: problem.onCards ? { ...problem, message: problem.onCards[id] ?? '' } : problem,
      })),
    ),
    ({ id }) => id,
  ),
);

export const problemsOn = (id: string): ShownProblem[] => byCard.value.get(id)?.map(({ problem }) => problem) ?? [];

export const componentOf = (card: CardEntry | undefined): ComponentSummary | undefined =>
  deck.value?.facts.components.find(({ name }) => name === card?.component);

export function receive(message: ServerMessage): void {
  if (message.kind === 'hello') {
    // The server was restarted with another version of Scrollwork.
    if (hello.value && message.build !== hello.value.build) location.reload();
    hello.value = message;
  } else if (message.kind === 'deck') decks.value = { ...decks.value, [message.language]: updated(message) };
  else findings.value = { ...findings.value, [message.language]: message };
}

function updated({ language, revision, facts, order, cards: changed }: DeckMessage): ShownDeck {
  const before = decks.value[language]?.cards;
  const fresh = new Map(changed.map((card) => [card.id, card]));
  const cards = [...(order ?? before?.keys() ?? [])].flatMap((id) => fresh.get(id) ?? before?.get(id) ?? []);
  return { language, revision, facts, cards: new Map(cards.map((card) => [card.id, card])) };
}
