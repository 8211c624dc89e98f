import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** One temporary folder for all the decks of a run. Tests find it with `inject('scratch')`. */
export default function scratch(project) {
  const folder = mkdtempSync(join(tmpdir(), 'scrollwork-'));
  project.provide('scratch', folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
