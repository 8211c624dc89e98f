// The count in the header, the list behind it, and the notice of a file that cannot be read.

import { choose } from './choices.ts';
import { button, byId, languageName, make, pluralised, refill, setText, words } from './dom.ts';
import { type ShownProblem, store } from './store.ts';

const MOST_LISTED = 200;
const MOST_NAMED = 3;

/** `2 errors, 1 warning` */
export function problemCounts(problems: readonly ShownProblem[]): string {
  const counts = ['error', 'warning'].flatMap((kind) => {
    const { length } = problems.filter(({ severity }) => severity === kind);
    return length > 0 ? pluralised(length, kind) : [];
  });
  return counts.join(', ');
}

const sentence = (text: string) => text.replace(/^[a-z](?=[a-z]*[ ,])/, (letter) => letter.toUpperCase());

export function problemItem(problem: ShownProblem, ...more: Node[]): HTMLElement {
  const { severity, place, message, hint, excerpt, code, language } = problem;
  const [before, fault, after] = excerpt ?? [];
  return make(
    'li',
    `problem ${severity}`,
    make(
      'p',
      'problem-head',
      make('strong', '', sentence(`${severity} `)),
      words(place, 'place'),
      language && make('span', '', languageName(language)),
      make('span', 'problem-code', code),
    ),
    make('p', 'problem-message', message),
    excerpt && make('pre', '', before, make('mark', '', fault || ' '), after),
    make('p', 'problem-hint', sentence(hint)),
    ...more,
  );
}

const toggle = byId('status');
const panel = byId('problems');

toggle.onclick = () => setPanelOpen(!isPanelOpen());
byId('close-problems').onclick = () => setPanelOpen(false);

export const isPanelOpen = () => !panel.hidden;

export function setPanelOpen(isOpen: boolean): void {
  panel.hidden = !isOpen;
  toggle.ariaExpanded = String(isOpen);
  renderProblems();
  (isOpen ? panel : toggle).focus({ preventScroll: true });
}

export function renderProblems(): void {
  const { problems, isChecked, isConnected } = store;
  const summary = problemCounts(problems) || (isChecked ? 'No problems' : 'Checking…');
  setText(toggle, isConnected ? summary : 'Not connected');
  toggle.className = isConnected
    ? `${problems[0]?.severity ?? (isChecked ? 'sound' : '')} ${isChecked ? '' : 'is-checking'}`
    : '';
  byId('offline').hidden = isConnected;
  renderBlockers();
  if (!isPanelOpen()) return;
  const sections = [
    ['The whole deck', problems.filter(({ cards }) => cards.length === 0)],
    ['Cards', problems.filter(({ cards }) => cards.length > 0)],
  ] as const;
  refill(byId('problem-list'), [problems, problems.length === 0 && isChecked], () => [
    problems.length === 0 &&
      make('p', 'quiet', isChecked ? 'Everything has been checked, and all is well.' : 'None so far.'),
    ...sections.flatMap(([title, some]) => (some.length > 0 ? section(title, some) : [])),
  ]);
}

function section(title: string, problems: readonly ShownProblem[]): HTMLElement[] {
  const items = problems.slice(0, MOST_LISTED).map((problem) => problemItem(problem, linksTo(problem.cards)));
  const rest = problems.length - items.length;
  return [
    make('h3', '', title),
    make('ul', 'problem-list', ...items, rest > 0 && make('li', 'quiet', `and ${rest} more`)),
  ];
}

function linksTo(ids: readonly string[]): HTMLElement {
  const cards = ids.flatMap((id) => store.shown[0]?.cards.get(id) ?? []);
  const links = cards
    .slice(0, MOST_NAMED)
    .map(({ id, name }) => button(words(name || id), 'link', () => choose({ card: id }, true)));
  return make('p', 'problem-cards', ...links, cards.length > MOST_NAMED && `and ${cards.length - MOST_NAMED} more`);
}

function renderBlockers(): void {
  const { blockers, shown, isConnected } = store;
  const notice = byId('blocked');
  notice.hidden = blockers.length === 0 || !isConnected;
  const outlook = shown.length > 0 ? 'The last good pictures stay until' : 'The cards appear when';
  refill(notice, [blockers, shown.length], () => [
    make('h2', '', 'A file cannot be read'),
    make('p', 'quiet', `${outlook} you mend it and save.`),
    make('ul', 'problem-list', ...blockers.slice(0, MOST_NAMED).map((problem) => problemItem(problem))),
  ]);
}
