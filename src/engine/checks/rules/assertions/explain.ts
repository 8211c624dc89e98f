import type { SourceRange } from '@marcbachmann/cel-js';
import type { Complaint } from '../../../base/problems.ts';

// CEL's errors, in a designer's words.

export interface CelError extends Error {
  readonly code?: string;
  readonly summary?: string;
  readonly range?: SourceRange;
}

const SPELLINGS: readonly [RegExp, string][] = [
  [/^and\b/i, '&&'],
  [/^or\b/i, '||'],
  [/^not\b/i, '!'],
  [/^=</, '<='],
  [/^=>/, '>='],
  [/^=(?!=)|^is\b/, '=='],
  [/^&(?!&)/, '&&'],
  [/^\|(?!\|)/, '||'],
  [/^≤/, '<='],
  [/^≥/, '>='],
  [/^[“”‘’]/, 'a straight quote'],
];

export function explainSyntax(text: string, { code, summary = '', range }: CelError): Complaint {
  const start = range?.start ?? 0;
  const rest = text.slice(start);
  if (code === 'limit_exceeded') return ['the expression is too long', 'split it into several checks'];
  if (code?.startsWith('unterminated')) return ['this quote is never closed', 'add the closing quote'];
  if (code === 'invalid_macro_argument') return ['a name is needed here', 'write it as in cards.all(c, c.count > 1)'];
  if (rest.trim() === '') {
    const bracket = { RPAREN: ')', RBRACKET: ']', RBRACE: '}' }[/^Expected (\w+)/.exec(summary)?.[1] ?? ''];
    return ['the expression ends too soon', bracket ? `add the missing ${bracket}` : 'complete it, as in cost >= 1'];
  }
  const typed = /^(\w+|[=<>!&|]+|.)/su.exec(rest)?.[0];
  const message = `"${typed}" cannot stand here`;
  if (/\bnot\s+$/.test(text.slice(0, start))) return [message, 'write ! for "not", as in !(cost > 3)'];
  const meant = SPELLINGS.find(([pattern]) => pattern.test(rest))?.[1];
  return [message, meant ? `write ${meant}` : 'look for a missing operator, comma or bracket before it'];
}

const KINDS = new Map(
  Object.entries({
    int: 'a number',
    double: 'a number',
    string: 'text',
    bool: 'true or false',
    list: 'a list',
    map: 'a set of fields',
  }),
);

/** `typed` is the part at fault. */
export function explainFailure(typed: string, { code, summary, message }: CelError): Complaint {
  if (code === 'no_such_key')
    return [`${typed} has no value`, `test for it first with has(${typed}), or filter the list`];
  if (code === 'index_out_of_bounds') return [`${typed} is past the end of the list`, 'the first item is [0]'];
  if (code === 'invalid_macro_argument') return ['has needs a field', 'write it as in has(card.cost)'];
  if (/operand|condition|predicate/.test(code ?? '')) return notBoolean(typed);
  if (code?.endsWith('overload')) {
    const words =
      (summary ?? '')
        .replace(/dyn<(\w+)/g, '$1')
        .replace(/<[\w<>, ]+>/g, '')
        .match(/\w+/g) ?? [];
    const kinds = words.flatMap((word) => KINDS.get(word) ?? []);
    const given = kinds.length > 0 ? ` with ${kinds.join(' and ')}` : '';
    return [
      `${typed} cannot be worked out${given}`,
      "give each part the kind of value that it needs, and check the fields' kinds",
    ];
  }
  return [
    `${typed} cannot be worked out: ${summary ?? message}`,
    'change the expression, or rule this case out with "when:"',
  ];
}

export const notBoolean = (typed: string): Complaint => [
  `${typed} is neither true nor false`,
  `compare it with something, as in ${typed.length < 30 ? typed : 'cost'} > 0`,
];
