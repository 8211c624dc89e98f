import { execFile } from 'node:child_process';

/** Runs a compiled `cli.js` as a user does: in a process of its own, started in `folder`. */
export const runCommand = (cli, folder, args) =>
  new Promise((resolve) =>
    execFile(process.execPath, [cli, ...args], { cwd: folder }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    ),
  );
