import type { Entry } from '../model.ts';
import { cleaned, type Handout } from './model.ts';

/** Tells Scrollwork's notes and old sources from those that a translator or their tool adds. */
export const OWN = 'scrollwork';
export const OBSOLETE = 'x-obsolete';

const escaped = (text: string) =>
  cleaned(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

const quoted = (text: string) =>
  `"${escaped(text).replace(/["\t\n]/g, (character) => `&#${character.charCodeAt(0)};`)}"`;

function unitLines(entry: Entry, index: number): string[] {
  const { key, source, translation, isFuzzy, previousSource, isObsolete, comment, note, flags } = entry;
  const state = isFuzzy ? 'needs-l10n' : translation === '' ? 'needs-translation' : 'translated';
  // An obsolete entry can have a key that is in use, and an id may not repeat.
  const identity = isObsolete ? `id="obsolete-${index}" restype="${OBSOLETE}" translate="no"` : `id=${quoted(key)}`;
  const extra = flags.length > 0 ? ` extradata=${quoted(flags.join(', '))}` : '';
  const previous = (text: string) => [
    `  <alt-trans alttranstype="previous-version" origin="${OWN}" xml:space="preserve">`,
    `    <source>${escaped(text)}</source>`,
    `    <target>${escaped(translation)}</target>`,
    '  </alt-trans>',
  ];
  return [
    `<trans-unit ${identity} resname=${quoted(key)}${extra} xml:space="preserve">`,
    `  <source>${escaped(source)}</source>`,
    `  <target state="${state}">${escaped(translation)}</target>`,
    ...(note ? [`  <note from="${OWN}">${escaped(note)}</note>`] : []),
    ...(comment ? [`  <note from="translator">${escaped(comment)}</note>`] : []),
    ...(previousSource === undefined ? [] : previous(previousSource)),
    '</trans-unit>',
  ];
}

export function writeXliff({ language, sourceLanguage, entries, about }: Handout): string {
  const languages = `source-language=${quoted(sourceLanguage)} target-language=${quoted(language)}`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">',
    `  <file original=${quoted(`${language}.po`)} datatype="plaintext" ${languages}>`,
    ...(about ? [`    <header><note from="${OWN}">${escaped(about)}</note></header>`] : []),
    '    <body>',
    ...entries.flatMap(unitLines).map((line) => `      ${line}`),
    '    </body>',
    '  </file>',
    '</xliff>\n',
  ].join('\n');
}
