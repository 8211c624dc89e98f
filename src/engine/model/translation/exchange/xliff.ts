import { parsePoFlags } from '../../../formats/po.ts';
import { type ParsedXliffUnit, readXliff, writeXliff } from '../../../formats/xliff.ts';
import type { ExchangeFormat, ImportedString, ReviewState } from './format.ts';

/** Some tools fill such a target with a copy of the source. */
const UNTOUCHED = ['new', 'needs-translation'];
const FINISHED = ['translated', 'final', 'signed-off'];
/** The qualifiers of a target that only a program has come up with. */
const GUESSED = /^(fuzzy-match|id-match|leveraged-mt|mt-suggestion|tm-suggestion)$/;

export const XLIFF_FORMAT: ExchangeFormat = {
  write({ language, sourceLanguage, entries, metadata }) {
    const units = entries.map((entry) => ({
      ...entry,
      target: entry.translation,
      state: entry.isFuzzy ? 'needs-l10n' : entry.translation === '' ? 'needs-translation' : 'translated',
      extradata: entry.flags.join(', '),
    }));
    return writeXliff({ original: `${language}.po`, sourceLanguage, language, headerNote: metadata, units });
  },
  async read(files, path) {
    const { units, looseNote } = readXliff(files.declaredText(path, /encoding=["']([\w-]+)/));
    // If a tool has dropped every state, that is no sign that anyone checked the stale strings.
    const hasStates = units.some(({ state }) => state);
    return {
      strings: units.map((unit) => importedString(unit, hasStates)),
      findIgnored: () => looseNote && [looseNote, 'no import takes this note'],
    };
  },
};

function importedString(unit: ParsedXliffUnit, hasStates: boolean): ImportedString {
  const isCopy = UNTOUCHED.includes(unit.state ?? '') && unit.approved !== 'yes' && unit.target === unit.source;
  const translation = isCopy ? '' : unit.target;
  const [state, unfinishedBy] = stateOf(unit, hasStates);
  return {
    ...unit,
    translation,
    // An empty target is unfinished anyway, so a tool's saying so means nothing.
    state: translation.trim() === '' && state === 'needs work' ? undefined : state,
    unfinishedBy,
    flags: parsePoFlags(unit.extradata),
    metadata: unit.headerNote,
    place: (part) => unit.place(part === 'language' ? 'file' : part === 'translation' ? 'target' : undefined),
  };
}

function stateOf(
  { approved, state, qualifier = '' }: ParsedXliffUnit,
  hasStates: boolean,
): [ReviewState?, unfinishedBy?: string] {
  if (approved === 'yes') return ['done'];
  if (approved === 'no') return ['needs work', 'approved="no"'];
  if (qualifier.startsWith('rejected-') || (state === undefined && GUESSED.test(qualifier)))
    return ['needs work', `state-qualifier="${qualifier}"`];
  if (state === undefined) return hasStates ? ['done'] : [];
  if (state === 'needs-l10n') return ['stale'];
  return FINISHED.includes(state) ? ['done'] : ['needs work', `state="${state}"`];
}
