/** The words that Scrollwork itself prints. They are card text, and are translated like a template's. */
export const WORDS = {
  fronts: '{title} · sheet {sheet} of {sheets} · fronts',
  backs: '{title} · sheet {sheet} of {sheets} · backs',
  both: '{title} · sheet {sheet} of {sheets}',
  players: '{players, plural, one {# player} other {# players}}',
  ruler: '{length} mm. Print at actual size.',
  fold: 'Fold here',
  credit: 'Icons by Lorc, Delapouite and others, game-icons.net, CC BY 3.0',
  charts: '{title} · charts',
  rulebook: '{title} · rulebook',
  contents: 'Contents',
  cards: 'Cards',
  copies: 'Copies',
  total: 'Total',
  cut: 'Cut here',
  glue: 'Glue here',
  box: 'Box {box} of {boxes}',
  count: '{count, plural, one {# card} other {# cards}}',
} as const;

/** On the rulebook's built-in cover. */
export const COVER_WORD = 'Rulebook';

/** A deck's catalogue lists only the words of the parts that it has. */
export const WORDS_WHERE: Readonly<Record<keyof typeof WORDS, 'sheets' | 'charts' | 'rulebook' | 'box'>> = {
  fronts: 'sheets',
  backs: 'sheets',
  both: 'sheets',
  players: 'sheets',
  ruler: 'sheets',
  fold: 'sheets',
  credit: 'sheets',
  charts: 'charts',
  rulebook: 'rulebook',
  contents: 'rulebook',
  cards: 'rulebook',
  copies: 'rulebook',
  total: 'rulebook',
  cut: 'box',
  glue: 'box',
  box: 'box',
  count: 'box',
};
