// The pages of the sheets, the charts or the rulebook, in one column for each language.

import { groupBy } from '../../../engine/base/collections.ts';
import type { DocumentDetails, DocumentKind } from '../../live/protocol.ts';
import { choices } from './choices.ts';
import { button, byId, fill, languageName, make, pluralised, refill, setText } from './dom.ts';
import { LivePicture, setExtent } from './picture.ts';
import { addressOf, ask, type ShownDeck, store } from './store.ts';

/** The browser needs the file only until it has started to save it. */
const KEEP_FILE_MS = 60_000;

interface Column {
  readonly element: HTMLElement;
  readonly pages: { readonly figure: HTMLElement; readonly picture: LivePicture }[];
  revision: string;
}

const columns = new Map<string, Column>();
let shownLayout = '';

/** Which document, as the server is asked for it. */
interface Asked {
  readonly of: DocumentKind;
  readonly component?: string;
}

/** The files of sheets that a tab can show. Components that share their sheets are in one. */
export function filesOf(view: DocumentKind | 'cards') {
  const [deck] = store.shown;
  if (!deck?.facts.hasComponents || (view !== 'sheets' && view !== 'backs')) return [];
  const printed = new Set([...deck.cards.values()].flatMap(({ component, count }) => (count > 0 ? component : [])));
  const files = groupBy(
    deck.facts.components.filter(({ name }) => printed.has(name)),
    ({ sheets }) => sheets,
  );
  return [...files]
    .filter(([, components]) => view === 'sheets' || components.some(({ hasSeparateBacks }) => hasSeparateBacks))
    .map(([name, components]) => ({ name, components, title: components.map(({ title }) => title).join(', ') }));
}

/** The file that was chosen, or else that of the component which the gallery shows. */
export function chosenFile(view: DocumentKind | 'cards') {
  const files = filesOf(view);
  const holding = (wanted: string) => files.find(({ components }) => components.some(({ name }) => name === wanted));
  return files.find(({ name }) => name === choices.sheets) ?? holding(choices.component) ?? files[0];
}

export function renderDocument(kind: DocumentKind): void {
  const file = chosenFile(kind);
  const asked: Asked = file ? { of: kind, component: file.name } : { of: kind };
  const { shown, problems } = store;
  const languages = shown.map(({ language }) => language);
  const layout = JSON.stringify([asked, languages]);
  if (layout !== shownLayout) {
    shownLayout = layout;
    for (const { pages } of columns.values()) for (const { picture } of pages) picture.discard();
    columns.clear();
    for (const language of languages) columns.set(language, { element: make('div', 'pages'), pages: [], revision: '' });
    fill(byId('columns'), ...Array.from(columns.values(), ({ element }) => element));
    setText(byId('document-summary'), 'Laying out the pages…');
    setText(byId('download-failure'), '');
  }
  refill(byId('downloads'), shownLayout, () =>
    languages.map((language) => downloadButton(asked, language, languages.length > 1)),
  );
  byId('draft').hidden = !problems.some(({ severity }) => severity === 'error');
  for (const deck of shown) update(asked, deck, file?.components[0]?.paper ?? deck.facts.paper);
}

async function update(asked: Asked, { language: lang, revision }: ShownDeck, paperName: string): Promise<void> {
  const column = columns.get(lang);
  if (!column || column.revision === revision) return;
  column.revision = revision;
  const details = await ask<DocumentDetails>('/document', { lang, ...asked });
  if (columns.get(lang) !== column || column.revision !== revision) return;
  const extents = details?.pages ?? [];
  for (const { figure, picture } of details ? column.pages.splice(extents.length) : []) {
    picture.discard();
    figure.remove();
  }
  for (const [index, extent] of extents.entries()) {
    const page = column.pages[index] ?? addPage(column, lang, asked);
    setExtent(page.figure, extent);
    page.picture.want(revision);
  }
  const paper = paperName.replace(/^./, (letter) => letter.toUpperCase());
  const summary =
    extents.length > 0
      ? `${pluralised(extents.length, 'page')} · ${paper}`
      : 'The pages cannot be laid out. See the problems.';
  if (lang === store.shown[0]?.language) setText(byId('document-summary'), summary);
}

function addPage({ element, pages }: Column, lang: string, asked: Asked): Column['pages'][number] {
  const id = String(pages.length + 1);
  const picture = new LivePicture({ lang, ...asked, id }, 'page', `Page ${id}`);
  const page = { picture, figure: make('figure', '', picture.element, make('figcaption', '', id)) };
  pages.push(page);
  element.append(page.figure);
  return page;
}

function downloadButton(asked: Asked, lang: string, isNamed: boolean): HTMLElement {
  const label = isNamed ? `Download in ${languageName(lang)}` : 'Download PDF';
  const element = button(label, 'primary', async () => {
    if (element.ariaBusy) return;
    Object.assign(element, { ariaBusy: 'true', textContent: 'Preparing…' });
    const failure = await download(addressOf('/download.pdf', { lang, ...asked })).catch(
      () => 'The preview has stopped.',
    );
    setText(byId('download-failure'), failure ?? '');
    Object.assign(element, { ariaBusy: null, textContent: label });
  });
  return element;
}

/** Returns the reason if it fails. */
async function download(address: string): Promise<string | undefined> {
  const response = await fetch(address);
  if (!response.ok) return response.text();
  const [, name = 'cards.pdf'] = /filename="(.*)"/.exec(response.headers.get('Content-Disposition') ?? '') ?? [];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(make('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
  return undefined;
}
