import { closest } from '../../base/suggest.ts';
import { BLOCKS, type Call, nameOf } from './syntax.ts';

/** What other tools call a helper, and how the same is done here. */
const ELSEWHERE: readonly (readonly [RegExp, string])[] = [
  [/^(to)?(upper(case)?|upcase)$/, 'give the text box text-transform="uppercase"'],
  [/^(to)?(lower(case)?|downcase)$/, 'give the text box text-transform="lowercase"'],
  [/^(times|repeat|for|loop)$/, 'to repeat something, write {{#each (range 1 N)}}…{{/each}}'],
  [/^foreach$/, 'write {{#each LIST}}…{{/each}}'],
  [/^(if(eq|equals?|cond)|is|equals?|compare|when|switch|case)$/, 'write {{#if (eq A B)}}…{{/if}}'],
  [/^(el(se)?if|elsif)$/, 'write {{else if …}}'],
  [/^(contains|has|in|inarray|include)$/, 'write (includes LIST VALUE)'],
  [/^join$/, 'a list prints with commas by itself; for anything else, use {{#each}} with {{#unless @last}}'],
  [/^(plus|inc(rement)?)$/, 'did you mean "add"?'],
  [/^(minus|subtract|dec(rement)?)$/, 'did you mean "sub"?'],
  [/^multiply$/, 'did you mean "mul"?'],
  [/^divide$/, 'did you mean "div"?'],
  [/^(markdown|md|raw|safe|html|nl2br)$/, 'take it out: a text box reads the markup of a value by itself'],
  [/^icon$/, 'write <icon name="…"/>'],
  [/^(img|image)$/, 'write <image href="…" width="…" height="…"/>'],
];

/** `fields` are the names that the template can see where the call stands. */
export function hintForHelper(call: Call<string>, helpers: readonly string[], fields: readonly string[]): string {
  const name = nameOf(call.path);
  if (BLOCKS.includes(name)) return `write {{#${name} …}}, and end it with {{/${name}}}`;
  const joined = [call.path, ...call.params].map(nameOf).join('-').toLowerCase();
  if (call.params.length > 0 && fields.includes(joined))
    return `a field with a space in its heading is written with a hyphen: ${joined}`;
  if (fields.includes(name)) return `${name} is a field, which stands by itself, without brackets or other values`;
  const plain = name.toLowerCase().replace(/[-_]/g, '');
  const known = ELSEWHERE.find(([pattern]) => pattern.test(plain));
  if (known) return known[1];
  const meant = closest(name, [...(call.type === 'BlockStatement' ? BLOCKS : []), ...helpers]);
  return meant ? `did you mean "${meant}"?` : 'a deck cannot add helpers; docs/templates.md lists those that there are';
}
