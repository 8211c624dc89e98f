import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { runInNewContext } from 'node:vm';
import { deflate, deflateSync } from 'node:zlib';
import type { Host } from '../../engine/base/host.ts';
import { valueAt } from '../../engine/base/values.ts';
import { disk, hash } from './disk.ts';
import { revisionsWith, withRevision } from './git.ts';
import { DiskOutput } from './output.ts';
import { bundled, libraries } from './packages.ts';
import { nodePictures } from './pictures.ts';

const deflateLater = promisify(deflate);
const LAST_DATE = Date.UTC(9999, 11, 31);

export const nodeHost: Host = {
  files: disk,
  pictures: nodePictures,
  libraries,
  output: (folder) => new DiskOutput(folder),
  bundled,
  fileUrl: (path) => pathToFileURL(path).href,
  withRevision,
  revisionsWith,
  withTimeLimit(seconds, work) {
    try {
      // The context is there only for its timeout.
      return { result: runInNewContext('work()', { work }, { timeout: seconds * 1000 }) };
    } catch (error) {
      if (valueAt(error, 'code') !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    }
  },
  pause: () => setImmediate(),
  // See https://reproducible-builds.org/specs/source-date-epoch/
  date() {
    const seconds = process.env.SOURCE_DATE_EPOCH ?? '';
    const time = Number(seconds) * 1000;
    return /^\d+$/.test(seconds) && time <= LAST_DATE ? new Date(time) : undefined;
  },
  hash,
  base64: (bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64'),
  deflate: (bytes, level) => deflateSync(bytes, { level }),
  deflateInBackground: (bytes, level) => deflateLater(bytes, { level }),
};
