import type { Catalogue } from '../model.ts';
import { type CatalogueFacts, headersFor } from '../update.ts';
import { cleaned } from './model.ts';

/** A catalogue's opening comment, and the headers that a fresh one would not have, such as the translator's name. */
export function aboutOf({ comment, headers }: Catalogue, facts: CatalogueFacts): string {
  const usual = headersFor(facts);
  const own = Object.entries(headers).filter(([name, value]) => usual[name] !== value);
  const comments = comment?.split('\n').map((line) => `# ${line}`) ?? [];
  return [...comments, ...own.map(([name, value]) => `${name}: ${value}`)].join('\n');
}

export function withAbout(fresh: Catalogue, facts: CatalogueFacts, about = ''): Catalogue {
  const lines = cleaned(about).split('\n');
  const comments = lines.filter((line) => line.startsWith('#')).map((line) => line.slice(1).trimStart());
  const own = lines.map((line) => /^([\w-]+):\s*(.*)$/.exec(line)).flatMap((parts) => (parts ? [parts.slice(1)] : []));
  const headers = headersFor(facts, { ...fresh.headers, ...Object.fromEntries(own) });
  return { ...fresh, headers, comment: comments.join('\n') || undefined };
}
