// The themes, and the templates that they write for a component.
import { strToU8 } from 'fflate';
import { sum } from '../../base/collections.ts';
import { BLACK, lightness, mix, parseColour } from '../../base/colour.ts';
import { type Box, clamp, describeSize } from '../../base/geometry.ts';
import type { Host } from '../../base/host.ts';
import { UsageError } from '../../base/problems.ts';
import type { Component, Side } from '../../model/game.ts';
import { lookOf } from '../../model/looks.ts';
import { AS_BUILT_IN } from '../../model/read/deck-facts.ts';
import { type Content, usual } from './content.ts';
import { grimoire } from './designs/grimoire.ts';
import { inkSaver } from './designs/ink-saver.ts';
import { modern } from './designs/modern.ts';
import { panorama } from './designs/panorama.ts';
import { parlour } from './designs/parlour.ts';
import { party } from './designs/party.ts';
import { playtime } from './designs/playtime.ts';
import { starship } from './designs/starship.ts';
import { anyOf, type Theme } from './face.ts';
import { type Attributes, Pen, when } from './pen.ts';

export const THEMES: ReadonlyMap<string, Theme> = new Map(
  [modern, grimoire, panorama, starship, playtime, parlour, party, inkSaver].map((theme) => [
    theme.name.toLowerCase().replace(' ', '-'),
    theme,
  ]),
);

/** Tokens, tiles and boards keep the built-in face, which follows their outline. */
export const takesThemes = (component: Component): boolean =>
  lookOf(component) === 'card' && component.shape.kind === 'rectangle';

const STAMP = /^\{\{!-- theme: ([\w-]+), (?:(#\w{6}), )?for (.*?), check (\w+) --\}\}\r?\n/m;

const checkOf = (host: Host, markup: string) =>
  host.hash([strToU8(markup.replaceAll('\r', '').trim())], 'sha1').slice(0, 8);

/** What a template says of the theme that wrote it. */
export function stampOf(host: Host, template: string) {
  const found = STAMP.exec(template);
  if (!found) return undefined;
  const [line, theme = '', colour, size, check] = found;
  const isEdited =
    template.slice(0, found.index).trim() !== AS_BUILT_IN ||
    check !== checkOf(host, template.slice(found.index + line.length));
  return { theme, colour, size, isEdited };
}

/** Without `colour`, cards that have colours or kinds keep them apart. */
export function templatesOf(host: Host, id: string, content: Content, colour?: string): Record<Side, string> {
  const theme = THEMES.get(id);
  if (!theme) throw new UsageError(`there is no theme "${id}"`, `choose one of ${[...THEMES.keys()].join(', ')}`);
  const given = colour === undefined || /^#[\da-f]{6}$/i.test(colour) ? parseColour(colour ?? theme.colour) : undefined;
  if (!given) throw new UsageError(`"${colour}" is not a colour`, 'write it as in #b3261e');
  // Themes expect a colour that white type shows on.
  const accent = mix(given, BLACK, Math.max(0, 1 - 0.42 / lightness(given)));
  const stamped = (markup: string) =>
    `${AS_BUILT_IN}\n{{!-- theme: ${id}, ${colour ? `${colour}, ` : ''}for ${describeSize(content.component.size)}, check ${checkOf(host, markup)} --}}\n${markup}`;
  return {
    face: stamped(theme.face(new Pen(content, colour === undefined && content.hasColours ? undefined : accent))),
    // Backs are all of one colour, or they would give their cards away.
    back: stamped(backOf(theme, new Pen(content, accent))),
  };
}

function backOf(theme: Theme, pen: Pen): string {
  const { columns: all, cards, component } = pen.content;
  const title = component.isNamed ? '{{@component.title}}' : '{{@deck.title}}';
  const columns = all.filter(({ slot }) => slot === 'back');
  if (columns.length === 0) return theme.back(pen, title);
  const letters = cards.map((_, at) => sum(columns.flatMap(({ lines }) => lines[at] ?? []).map((width) => width + 20)));
  const answered = theme.back(pen, title, (box: Box, style: Attributes) => {
    const size = clamp(Math.sqrt((box.width * box.height) / usual(letters, 0.75)) * 0.8, 3.2, 7.5);
    const own = { 'font-size': size, 'line-height': 1.12, 'paragraph-gap': 0.4, ...style };
    return pen.text('Text', box, columns.map(({ value }) => value).join('<br/>'), own);
  });
  return letters.includes(0) ? `${when(anyOf(columns), answered, theme.back(pen, title))}\n` : answered;
}
