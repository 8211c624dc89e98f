// The pages of the sheets, the charts or the rulebook, in one column for each language.

import type { DocumentDetails, DocumentKind } from '../protocol.ts';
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

export function renderDocument(kind: DocumentKind): void {
  const { shown, problems } = store;
  const languages = shown.map(({ language }) => language);
  if (`${kind} ${languages}` !== shownLayout) {
    shownLayout = `${kind} ${languages}`;
    for (const { pages } of columns.values()) for (const { picture } of pages) picture.discard();
    columns.clear();
    for (const language of languages) columns.set(language, { element: make('div', 'pages'), pages: [], revision: '' });
    fill(byId('columns'), ...Array.from(columns.values(), ({ element }) => element));
    setText(byId('document-summary'), 'Laying out the pages…');
    setText(byId('download-failure'), '');
  }
  refill(byId('downloads'), shownLayout, () =>
    languages.map((language) => downloadButton(kind, language, languages.length > 1)),
  );
  byId('draft').hidden = !problems.some(({ severity }) => severity === 'error');
  for (const deck of shown) update(kind, deck);
}

async function update(of: DocumentKind, { language: lang, revision, facts }: ShownDeck): Promise<void> {
  const column = columns.get(lang);
  if (!column || column.revision === revision) return;
  column.revision = revision;
  const details = await ask<DocumentDetails>('/document', { lang, of });
  if (columns.get(lang) !== column || column.revision !== revision) return;
  const extents = details?.pages ?? [];
  for (const { figure, picture } of details ? column.pages.splice(extents.length) : []) {
    picture.discard();
    figure.remove();
  }
  for (const [index, extent] of extents.entries()) {
    const page = column.pages[index] ?? addPage(column, lang, of);
    setExtent(page.figure, extent);
    page.picture.want(revision);
  }
  const paper = facts.paper.replace(/^./, (letter) => letter.toUpperCase());
  const summary =
    extents.length > 0
      ? `${pluralised(extents.length, 'page')} · ${paper}`
      : 'The pages cannot be laid out. See the problems.';
  if (lang === store.shown[0]?.language) setText(byId('document-summary'), summary);
}

function addPage({ element, pages }: Column, lang: string, of: DocumentKind): Column['pages'][number] {
  const id = String(pages.length + 1);
  const picture = new LivePicture({ lang, of, id }, 'page', `Page ${id}`);
  const page = { picture, figure: make('figure', '', picture.element, make('figcaption', '', id)) };
  pages.push(page);
  element.append(page.figure);
  return page;
}

function downloadButton(of: DocumentKind, lang: string, isNamed: boolean): HTMLElement {
  const label = isNamed ? `Download in ${languageName(lang)}` : 'Download PDF';
  const element = button(label, 'primary', async () => {
    if (element.ariaBusy) return;
    Object.assign(element, { ariaBusy: 'true', textContent: 'Preparing…' });
    const failure = await download(addressOf('/download.pdf', { lang, of })).catch(() => 'The preview has stopped.');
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
