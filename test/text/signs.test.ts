import { describe, expect, it } from 'vitest';
import { FontLibrary } from '../../src/engine/text/fonts/library.ts';
import { memoryDeck, scrollwork } from '../support/deck.ts';
import { testHost } from '../support/host.ts';
import { bundledFile, familiesOf, fixture, glyphsOf, idsOf, readLines, runsOf, setIn, span } from './support.ts';

const set = setIn('en');

describe('signs', () => {
  it.each([...'♠♥♦♣♡★☆☐☑✓✗➪➜⇒↻⚀⚄⚔☠♔♞♟⊕∈※℃①❷Ⅳ🂡🀄🍎🧀𝐀'])('%s has an outline', (sign) => {
    const layout = set(sign);
    const [run] = runsOf(layout);
    expect(layout.missing).toEqual([]);
    expect(run?.glyphs.map(({ text }) => text)).toEqual([sign]);
    expect(run?.font.outline(run.glyphs[0]?.id ?? 0).steps).not.toBe('');
    expect(idsOf(layout)).not.toContain(0);
  });

  const SEQUENCES = ['⚔️', '👍🏽', '🧙‍♀️', '👨‍👩‍👧', '❤️‍🔥', '🏴‍☠️', '1️⃣', '#️⃣', '🇩🇪'];
  it.each(SEQUENCES)('%s is one glyph, among the letters of any script', (emoji) => {
    for (const text of [emoji, `a${emoji}b`, `مرحبا ${emoji} بك`, `नमस्ते${emoji}`]) {
      const runs = runsOf(set(text)).filter(({ font }) => font.family === 'Noto Emoji');
      expect(runs.flatMap(({ glyphs }) => glyphs.map((glyph) => glyph.text))).toEqual([emoji]);
    }
  });

  it('prints a suit the same whether or not a phone typed it', () => {
    expect(idsOf(set('♥\ufe0f♠\ufe0f'))).toEqual(idsOf(set('♥♠')));
    expect(familiesOf(set('⚔⚔\ufe0e'))).toEqual(['Noto Emoji', 'Noto Sans Symbols']);
  });

  it('leave to the other fonts what those have', () => {
    expect(familiesOf(set('→ ∞ ≥ ▲ ↔\ufe0f 1 #'))).toEqual(['Alegreya']);
  });

  it("leave a deck's own font of signs as it is", async () => {
    const own = bundledFile('NotoSansSymbols-Regular.ttf');
    const [run] = runsOf(setIn('en', await FontLibrary.open(testHost, [own]))('⚔'));
    expect([run?.font.family, run?.size]).toEqual(['Noto Sans Symbols', 3]);
  });

  it('stand in for a colour font that would print nothing', async () => {
    const own = setIn('en', await FontLibrary.open(testHost, [fixture('colour.ttf')]));
    expect(familiesOf(own([span('H♠', { families: ['Fixture Colour'] })]))).toEqual([
      'Fixture Colour',
      'Noto Sans Symbols 2',
    ]);
  });

  it.each(['ˈʃpʁaːxə', 'ˈlaʊ̯fn̩ t͡sɛɐ̯', 'ɓarna ƙasa', 'Ԥсны'])('include the rare letters of %s', (text) => {
    const layout = set([span(text, { weight: 700 })]);
    expect([layout.missing, readLines(layout)]).toEqual([[], [text]]);
    expect(new Set(runsOf(layout).map(({ font }) => font.weight))).toEqual(new Set([700]));
  });

  it('are as tall as the capitals, on the same baseline, in a line of the same height', () => {
    const layout = set('H♠H');
    const [capital, spade, next] = runsOf(layout).map((run) => ({
      ...run,
      top: (run.font.bounds(run.glyphs[0]?.id ?? 0)?.y ?? 0) * run.size,
    }));
    expect(spade?.top).toBeCloseTo(capital?.top ?? 0, 1);
    expect(spade?.y).toBe(capital?.y);
    expect(next?.x).toBeCloseTo((spade?.x ?? 0) + (spade?.glyphs[0]?.advance ?? 0) * (spade?.size ?? 0));
    expect(set('H🍎H').height).toBe(set('HH').height);
  });

  it.each(['no \u20e0 way', 'A\u20ddB'])('stand beside the letters that they cannot enclose, in %s', (text) => {
    const run = runsOf(set(text)).find(({ font }) => font.family.startsWith('Noto'));
    const glyph = run?.glyphs.at(-1);
    const ink = run?.font.bounds(glyph?.id ?? 0);
    const left = (ink?.x ?? -1) + (glyph?.dx ?? 0);
    expect(left).toBeGreaterThan(0);
    expect(left + (ink?.width ?? 0)).toBeLessThan(glyph?.advance ?? 0);
  });

  it('take the same letter-spacing as letters', () => {
    const widthAt = (letterSpacing: number) => set([span('♠♠♠', { letterSpacing })]).width;
    expect(widthAt(0.1) - widthAt(0)).toBeCloseTo(2 * 0.1 * 3);
  });

  it('are bold where their font is, and never lack a style', () => {
    const layout = set([span('🍎①♠Ⅳ𝐀', { weight: 700, italic: true })]);
    expect(runsOf(layout)[0]?.font.weight).toBe(700);
    expect(layout.lackingStyles).toEqual([]);
  });

  it('wrap between emoji, and never inside one', () => {
    const layout = set('👨‍👩‍👧🇩🇪🇫🇷👍🏽', { width: 4 });
    expect(readLines(layout)).toEqual(['👨‍👩‍👧', '🇩🇪', '🇫🇷', '👍🏽']);
    expect(glyphsOf(layout)).toHaveLength(4);
  });

  it('print without a word of warning', async () => {
    const deck = memoryDeck({ 'cards.csv': 'name,text\nSuits ♠,Roll ⚄: **gain ⚔** or *☠*. Trade 🍎 for 🧀.\n' });
    expect(await scrollwork('build', `${deck}/cards.csv`, '--strict')).toMatchObject({ status: 0, stderr: '' });
  });
});
