export type Severity = 'error' | 'warning';

/** Every code that the engine reports, with its severity. docs/diagnostics.md explains each. */
export const CODES = {
  // Files
  'missing-file': 'error',
  'unreadable-file': 'error',
  'outside-root': 'error',
  'unwritable-output': 'error',
  'changed-meanwhile': 'error',
  'over-limit': 'error',
  'newer-format': 'error',
  syntax: 'error',
  'needs-quotes': 'warning',
  // Settings and fields
  'unknown-setting': 'error',
  'missing-setting': 'error',
  'unused-settings': 'warning',
  'unknown-field': 'error',
  'missing-field': 'error',
  'wrong-kind': 'error',
  'unknown-choice': 'error',
  'out-of-range': 'error',
  'off-step': 'error',
  'too-few': 'error',
  'too-many': 'error',
  'duplicate-value': 'error',
  'bad-component': 'error',
  'bad-outline': 'error',
  'bad-base': 'error',
  'bad-where': 'error',
  // Cards
  'no-cards': 'error',
  'bad-id': 'error',
  'duplicate-id': 'error',
  'repeated-id': 'warning',
  'bad-count': 'error',
  'blank-count': 'warning',
  'duplicate-column': 'error',
  'stray-cell': 'warning',
  'formula-error': 'error',
  'skipped-formula': 'warning',
  'total-row': 'warning',
  'unknown-sheet': 'error',
  'unknown-column': 'error',
  'hidden-rows': 'warning',
  'merged-cells': 'warning',
  'cell-format': 'warning',
  'unsure-encoding': 'warning',
  'unsure-headings': 'warning',
  'stray-field': 'warning',
  'mixed-sizes': 'warning',
  'unused-card': 'warning',
  'doubled-card': 'warning',
  'bad-waiver': 'warning',
  // The rules model
  'unknown-type': 'error',
  'unknown-card': 'error',
  'unknown-game': 'error',
  'unknown-vocabulary': 'error',
  'bad-rule': 'error',
  'bad-check': 'error',
  'wrong-category': 'error',
  'wrong-total': 'warning',
  'setup-removes-too-many': 'error',
  'bracket-gap': 'error',
  'bracket-overlap': 'error',
  'missing-reprint': 'error',
  // Card text
  'unknown-icon': 'error',
  'unknown-value': 'error',
  'bad-placeholder': 'error',
  'near-placeholder': 'warning',
  'broken-markup': 'error',
  'stray-icon': 'warning',
  'stray-tag': 'warning',
  'unknown-tag': 'warning',
  'stray-stars': 'warning',
  'text-overflow': 'error',
  'continued-card': 'warning',
  'no-room': 'warning',
  'missing-glyph': 'error',
  // Templates
  'missing-template': 'error',
  'misnamed-template': 'warning',
  'template-syntax': 'error',
  'unknown-name': 'error',
  'unknown-helper': 'error',
  'bad-argument': 'error',
  'not-a-list': 'warning',
  'bad-attribute': 'error',
  'unknown-attribute': 'warning',
  'unsupported-svg': 'error',
  'layout-overflow': 'error',
  'unknown-font': 'error',
  'broken-font': 'error',
  'missing-style': 'warning',
  'mixed-fonts': 'warning',
  'rasterised-svg': 'warning',
  'replaced-font': 'warning',
  'broken-reference': 'warning',
  // Pictures
  'missing-picture': 'warning',
  'broken-picture': 'error',
  'low-resolution': 'warning',
  'unused-picture': 'warning',
  'picture-shape': 'warning',
  'card-edge': 'warning',
  // The rulebook
  'unsupported-markdown': 'error',
  'stray-markup': 'warning',
  'broken-link': 'error',
  'unused-footnote': 'warning',
  'unknown-part': 'error',
  // Translations
  'missing-translation': 'warning',
  'stale-translation': 'warning',
  'two-translations': 'warning',
  'changed-markup': 'error',
  'changed-number': 'warning',
  'changed-icons': 'warning',
  'changed-list': 'warning',
  'plural-forms': 'warning',
  'inconsistent-term': 'warning',
  'untranslated-text': 'warning',
  'misplaced-translation': 'warning',
  'lost-bold': 'warning',
  'derived-id': 'warning',
  'misnamed-locale': 'warning',
  untranslatable: 'error',
  'wrong-language': 'error',
  'unknown-key': 'warning',
  'unknown-status': 'warning',
  'unchecked-translation': 'warning',
  // Printing
  'card-too-large': 'error',
  'chart-too-large': 'warning',
  // Exports
  'unsupported-size': 'error',
  'unprinted-back': 'warning',
  'outside-safe-zone': 'warning',
  'short-bleed': 'warning',
  'made-up-bleed': 'warning',
  'tiny-type': 'warning',
  hairline: 'warning',
  'too-much-ink': 'warning',
  'lost-plate': 'warning',
  'faint-plate': 'error',
  'white-overprint': 'error',
  'ink-clash': 'error',
  'not-black': 'error',
  'bad-profile': 'error',
  // Editorial
  spelling: 'warning',
  'bad-dictionary': 'warning',
  // Proofing
  'not-approved': 'error',
  'other-deck': 'error',
  'incomplete-version': 'warning',
} as const satisfies Record<string, Severity>;

export type Code = keyof typeof CODES;

/** A code that a rules model or a game brings with it. */
export interface OwnCode {
  readonly code: string;
  readonly severity: Severity;
  /** The message is about the whole deck, so it is reported once, at the first place where it is found. */
  readonly isOnce?: boolean;
}

/** Stands for `unknown-icon` where a text spells the name out, as in `:coin:`, so that no field is to blame. */
export const UNKNOWN_ICON_IN_TEXT: OwnCode = { code: 'unknown-icon', severity: CODES['unknown-icon'] };

export const severityOf = (code: Code | OwnCode): Severity => (typeof code === 'string' ? CODES[code] : code.severity);

export const ownError = (code: string): OwnCode => ({ code, severity: 'error' });
