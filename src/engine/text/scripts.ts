import { remember } from '../base/cache.ts';

export interface Script {
  /** ISO 15924. */
  readonly code: string;
  /** A letter that any font for the script has. */
  readonly sample: string;
  /** Its letters touch, so spacing them out would tear words apart. */
  readonly joined: boolean;
}

const JOINED = ['Arab', 'Syrc', 'Nkoo', 'Mong', 'Deva', 'Beng', 'Guru'];

const SAMPLES = `Cyrl:д Grek:λ Arab:ب Hebr:ש Hani:一 Hira:の Kana:ア Hang:이 Bopo:ㄅ Thai:ก Deva:क Beng:ক Guru:ਕ Gujr:ક Orya:କ
  Taml:க Telu:క Knda:ಕ Mlym:ക Sinh:ක Laoo:ກ Khmr:ក Mymr:က Tibt:ཀ Armn:ա Geor:ა Ethi:አ Syrc:ܐ Thaa:ހ Nkoo:ߊ Mong:ᠠ`;

export const LATIN: Script = { code: 'Latn', sample: 'a', joined: false };

/** HarfBuzz works out for itself which script this is. */
export const OTHER_SCRIPT: Script = { code: 'Zzzz', sample: '', joined: false };

export const SCRIPTS = [
  LATIN,
  ...SAMPLES.split(/\s+/).map((entry): Script => {
    const [code = '', sample = ''] = entry.split(':');
    return { code, sample, joined: JOINED.includes(code) };
  }),
];

const SHARED = /[\p{Script=Common}\p{Script=Inherited}\p{Script=Unknown}]/u;
const BEYOND_ASCII = /[^ -~]/;
const BEYOND_LATIN = /[^\0-\u02af\u2000-\u22ff\ufffc]/;

const patterns = new Map<Script, RegExp>();
const known = new Map<string, Script | undefined>();

const patternOf = (script: Script) => remember(patterns, script, () => new RegExp(`\\p{Script=${script.code}}`, 'u'));

/** Undefined for what scripts share, such as digits, punctuation and most marks. */
export function scriptOf(character: string): Script | undefined {
  return remember(known, character, () =>
    SHARED.test(character) ? undefined : (SCRIPTS.find((script) => patternOf(script).test(character)) ?? OTHER_SCRIPT),
  );
}

/** The script that most of a text is in. */
export function mainScript(text: string): Script {
  if (!BEYOND_LATIN.test(text)) return LATIN;
  const counts = new Map<Script, number>();
  let main = LATIN;
  for (const character of text) {
    const script = scriptOf(character);
    if (!script) continue;
    const count = (counts.get(script) ?? 0) + 1;
    counts.set(script, count);
    if (count > (counts.get(main) ?? 0)) main = script;
  }
  return main;
}

interface ScriptRun {
  /** Undefined if the whole text is shared characters. */
  script: Script | undefined;
  text: string;
}

/** Shared characters go with the letters before them, or at the start with those after them. */
export function splitByScript(text: string): ScriptRun[] {
  if (!BEYOND_ASCII.test(text)) return [{ script: /[a-z]/i.test(text) ? LATIN : undefined, text }];
  let run: ScriptRun = { script: undefined, text: '' };
  const runs = [run];
  for (const character of text) {
    const script = scriptOf(character);
    if (script && run.script && script !== run.script) {
      run = { script, text: '' };
      runs.push(run);
    }
    run.script ??= script;
    run.text += character;
  }
  return runs;
}
