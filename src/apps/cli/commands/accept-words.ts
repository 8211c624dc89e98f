import { basename, resolve } from 'pathe';
import { counted } from '../../../engine/base/messages.ts';
import { Problems } from '../../../engine/base/problems.ts';
import type { CheckOptions } from '../../../engine/commands/check.ts';
import { unknownWordOf } from '../../../engine/model/unknown-word.ts';
import type { CommandSpec } from '../command.ts';
import { problemsJson } from '../terminal.ts';

export const acceptWordsCommand: CommandSpec<CheckOptions> = {
  usage: 'accept-words [deck]',
  summary: 'add every word that spelling does not know to the word list in cards.yaml',
  options: ['lang', 'json'],
  examples: ['accept-words --lang all', 'accept-words'],
  async run(options, terminal, host) {
    const { check } = await import('../../../engine/commands/check.ts');
    const { openProject } = await import('../../../engine/commands/open/project.ts');
    const { Draft } = await import('../../../engine/edit/draft.ts');
    const { setSetting } = await import('../../../engine/edit/settings.ts');
    const { acceptWords } = await import('../../../engine/edit/word-list.ts');
    const { diagnostics, notes } = await check(host, { ...options, editorial: true });
    const project = await openProject(host, options, new Problems());
    const words = diagnostics.flatMap((found) => unknownWordOf(found) ?? []);
    const faults = diagnostics.filter(
      ({ code, severity }) => code === 'bad-dictionary' || (!project && severity === 'error'),
    );
    let file: string | undefined;
    let isNew = false;
    if (project && words.length > 0) {
      const draft = new Draft(host, resolve(project.files.folder));
      const main = acceptWords(draft, project, words) ?? '';
      isNew = !project.files.has(main);
      if (isNew && options.encoding) setSetting(draft, main, ['encoding'], options.encoding);
      const output = host.output(project.files.folder);
      try {
        for (const { path, after } of draft.changes()) after ? output.write(path, after) : output.remove(path);
        output.commit();
      } finally {
        output.discard();
      }
      file = project.files.label(main);
    }
    const said = notes?.filter((note) => note.startsWith('Spelling')) ?? [];
    const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
    if (project && errors > 0)
      said.push(
        `The deck has ${counted(errors, 'error')}, so some words may not have been read. Run: scrollwork check`,
      );
    const found = { diagnostics: faults, notes: said };
    if (options.json) terminal.json({ file: file ?? null, words, ...problemsJson(found) });
    else {
      terminal.problems(found);
      if (file)
        terminal.out(
          `Added ${counted(words.length, 'word')} to ${file}. Take out any that is a slip:\n${words.map(({ word }) => word).join(', ')}\n`,
        );
      else if (project) terminal.out('There is no word to add.\n');
      if (file && isNew)
        terminal.out(`${basename(file)} is new, and names your cards. From now on, give commands its folder.\n`);
    }
    return project !== undefined;
  },
};
