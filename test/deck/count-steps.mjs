// Work is counted, not timed: every step of the parser runs a pattern. This is a process of its own, because V8 gives
// up its fast paths for all patterns, for good, once `exec` has been replaced.
import { parseCardText } from '../../src/engine/model/card-text/parse.ts';

const { exec } = RegExp.prototype;
let steps = 0;
RegExp.prototype.exec = function counted(input) {
  steps++;
  return exec.call(this, input);
};

process.on('message', (text) => {
  steps = 0;
  parseCardText(text);
  process.send(steps);
});
