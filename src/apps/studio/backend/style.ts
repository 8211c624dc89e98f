// The deck's `style:`: the switch for the editorial checks, and the word list.

import { counted } from '../../../engine/base/messages.ts';
import type { Draft } from '../../../engine/edit/draft.ts';
import { setSetting } from '../../../engine/edit/settings.ts';
import { acceptWords } from '../../../engine/edit/word-list.ts';
import { hasStyle } from '../../../engine/model/style.ts';
import type { UnknownWord } from '../../../engine/model/unknown-word.ts';
import type { Area } from './area.ts';
import type { Studio } from './studio.ts';

export const style = {
  questions: {
    isOn: (studio: Studio, _: object) => hasStyle(studio.project().game.settings),
  },
  edits: {
    /** Turning the checks off must not lose the word list or the house rules. */
    turn(studio: Studio, { isOn }: { isOn: boolean }, draft: Draft) {
      const project = studio.project();
      const isEmpty = Object.keys(project.game.settings.style ?? {}).every((key) => key === 'off');
      if (isEmpty) setSetting(draft, project, ['style'], isOn ? {} : undefined);
      else setSetting(draft, project, ['style', 'off'], isOn ? undefined : true);
      return { label: `Turn the editorial checks ${isOn ? 'on' : 'off'}` };
    },
    accept(studio: Studio, { words }: { words: readonly UnknownWord[] }, draft: Draft) {
      acceptWords(draft, studio.project(), words);
      return { label: `Accept ${words.length === 1 ? `“${words[0]?.word}”` : counted(words.length, 'word')}` };
    },
  },
} satisfies Area;
