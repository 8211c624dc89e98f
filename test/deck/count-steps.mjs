// Work is counted, not timed: every step of the parser runs a pattern. This is a thread of its own, because V8 gives
// up its fast paths for all patterns, for good, once `exec` has been replaced.
import { parentPort } from 'node:worker_threads';
import { parseCardText } from '../../src/deck/card-text/parse.ts';

const { exec } = RegExp.prototype;
let steps = 0;
RegExp.prototype.exec = function counted(input) {
  steps++;
  return exec.call(this, input);
};

parentPort.on('message', (text) => {
  steps = 0;
  parseCardText(text);
  parentPort.postMessage(steps);
});
