/** A diagnostic starts with a small letter. A name such as `cards.yaml` keeps its own. */
export const sentence = (text: string): string =>
  text.replace(/^[a-z](?=[a-z]*[ ,])/, (letter) => letter.toUpperCase());

const languageNames = new Intl.DisplayNames('en', { type: 'language' });

export const languageName = (code: string): string =>
  code === 'pseudo' ? 'Pseudo (a test)' : (languageNames.of(code) ?? code);

const isApple = /Mac|iPhone|iPad/.test(navigator.platform);

/** `Ctrl+Z` as this computer's keyboard has it. */
export const keysOf = (keys: string): string => (isApple ? keys.replace('Ctrl+', '⌘').replace('Shift+', '⇧') : keys);
