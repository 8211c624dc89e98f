// The pages of the sheets, the charts or the rulebook, in one column for each language.

import type { ComponentType } from 'preact';
import { groupBy } from '../../../engine/base/collections.ts';
import { counted } from '../../../engine/base/messages.ts';
import type { DocumentKind, DocumentName } from '../../live/protocol.ts';
import { chosen } from '../choices.ts';
import { deck, problems, shown } from '../deck.ts';
import { Pages, useDocument } from '../pages.tsx';
import { allCards, Choice } from './filters.tsx';

/** The files of sheets that a tab can show. Components that share their sheets are in one. */
function filesOf(kind: DocumentKind) {
  const { hasComponents, components = [] } = deck.value?.facts ?? {};
  const printed = new Set(allCards.value.flatMap(({ component, count }) => (count > 0 ? component : [])));
  const isListed = hasComponents && (kind === 'sheets' || kind === 'backs');
  const byFile = groupBy(isListed ? components.filter(({ name }) => printed.has(name)) : [], ({ sheets }) => sheets);
  const files = [...byFile].filter(([, some]) => kind === 'sheets' || some.some((each) => each.hasSeparateBacks));
  // The file that was chosen, or else that of the component which the gallery shows.
  const file =
    files.find(([name]) => name === chosen('sheets')) ??
    files.find(([, some]) => some.some(({ name }) => name === chosen('component'))) ??
    files[0];
  return { files, component: file?.[0], paper: file?.[1][0]?.paper ?? deck.value?.facts.paper ?? '' };
}

export function SheetsChoice({ kind }: { kind: DocumentKind }) {
  const { files, component } = filesOf(kind);
  const options = files.map(([name, some]) => [name, some.map(({ title }) => title).join(', ')] as const);
  return <Choice name="sheets" label="Whose sheets" options={options} value={component} />;
}

export function Document({ kind, Actions }: { kind: DocumentKind; Actions: ComponentType<DocumentName> }) {
  const { component, paper } = filesOf(kind);
  const name = { of: kind, component };
  const details = useDocument(name);
  const summary = details?.pages.length
    ? `${counted(details.pages.length, 'page')} · ${paper.replace(/^./, (letter) => letter.toUpperCase())}`
    : 'The pages cannot be laid out. See the problems.';
  return (
    <>
      <div class="summary">
        <p role="status">{details ? summary : 'Laying out the pages…'}</p>
        {problems.value[0]?.severity === 'error' && <p class="error">The deck has errors, so do not print this yet.</p>}
        <span class="spacer" />
        <Actions {...name} />
      </div>
      <div class="columns">
        <Pages key={deck.value?.language} {...name} details={details} />
        {shown.value.slice(1).map(({ language }) => (
          <Column key={language} {...name} lang={language} />
        ))}
      </div>
    </>
  );
}

const Column = (asked: DocumentName & { lang: string }) => <Pages {...asked} details={useDocument(asked)} />;
