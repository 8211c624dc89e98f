import { type Placeholder, parseCardText, type Token } from '../../model/card-text/parse.ts';
import { emptyMarkup, type Fixture, GAP, type Markup, strayBraces, strayStars } from './markup.ts';

const STARS_HINT = 'inside a word, use <b>word</b> or <i>word</i>';

export function readCardText(text: string): Markup {
  const markup = emptyMarkup();
  // A star that is escaped is meant to print.
  readTokens(
    parseCardText(text.replace(/\\.|&(?:ast|midast|#0*42|#x0*2a);/gi, (typed) => (/^&|\*$/.test(typed) ? '∗' : typed))),
    markup,
  );
  markup.flaws.push(...strayBraces(text));
  return markup;
}

function readTokens(tokens: readonly Token[], markup: Markup): void {
  for (const token of tokens) {
    if (token.kind === 'text') {
      markup.words += token.text;
      for (const [stars] of token.text.matchAll(/\*+/g)) markup.flaws.push(strayStars(stars, STARS_HINT));
    } else if (token.kind === 'emphasis') {
      markup.hasBold ||= token.style === 'bold';
      // Two cubed is not 23.
      if (token.style === 'superscript' || token.style === 'subscript') markup.words += GAP;
    } else if (token.kind === 'block') {
      markup.words += '\n';
      if (token.opens && (token.type === 'item' || token.type === 'rule')) markup.parts[token.type]++;
    } else if (token.kind === 'unknown-tag') markup.words += token.source.replace(/\s.*/s, '>');
    else if (token.kind === 'unpaired') {
      const snippet = token.source;
      const tag = { snippet, message: `${snippet} has no partner`, hint: 'add the other half, as in <b>word</b>' };
      markup.flaws.push(snippet.startsWith('<') ? tag : strayStars(snippet, STARS_HINT));
    } else if (token.kind === 'brace') {
      const { word } = token;
      markup.flaws.push({
        snippet: `{${word}`,
        message: `the placeholder that starts with {${word} is not complete`,
        hint: 'close every brace. A plural is {name, plural, one {…} other {…}}: keep its plain commas and English keywords, and the form "other"',
      });
    } else {
      markup.words += GAP;
      if (token.kind === 'icon')
        markup.fixtures.push({ kind: 'icon', id: token.name, typed: `:${token.name}:`, mayBeText: token.mayBeText });
      if (token.kind === 'value') readPlaceholder(token, markup);
    }
  }
}

function readPlaceholder({ path, format, forms, source }: Placeholder, markup: Markup): void {
  const id = path.join('.');
  if (forms) readPlural({ kind: 'placeholder', id, typed: source.slice(0, source.indexOf(',')) }, forms, markup);
  else markup.fixtures.push({ kind: 'placeholder', id: format ? `${id}, ${format}` : id, typed: source });
}

export function readPlural(head: Fixture, forms: ReadonlyMap<string, readonly Token[]>, markup: Markup): void {
  const hasNumber = new Map(Array.from(forms, ([name, form]) => [name, form.some(({ kind }) => kind === 'number')]));
  const plural = { ...head, forms: hasNumber, isSilent: ![...hasNumber.values()].includes(true) };
  markup.plurals.push(plural);
  // Only one form prints, so an icon that is in each of them counts once.
  const kept: Fixture[] = [plural];
  const { item, rule } = markup.parts;
  for (const form of forms.values()) {
    const start = markup.fixtures.length;
    Object.assign(markup.parts, { item, rule });
    readTokens(form, markup);
    markup.words += GAP;
    const earlier = kept.filter(({ kind }) => kind === 'icon').map(({ typed }) => typed);
    for (const fixture of markup.fixtures.splice(start)) {
      const at = earlier.indexOf(fixture.typed);
      if (at < 0) kept.push(fixture);
      else earlier.splice(at, 1);
    }
  }
  markup.fixtures.push(...kept);
}
