import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { errorCode } from '../../engine/base/messages.ts';
import { UsageError } from '../../engine/base/problems.ts';
import { LOOPBACK } from './guards.ts';

const USUAL_PORT = 4747;
const PORTS_TRIED = 20;
const ANY_PORT = 0;
const LAST_PORT = 65_535;

/** Undefined if none was named. */
export function portOf(typed: string | number | undefined): number | undefined {
  if (typed === undefined) return undefined;
  if (/^\d{1,5}$/.test(String(typed)) && Number(typed) <= LAST_PORT) return Number(typed);
  throw new UsageError(`--port cannot be "${typed}"`, `give a number up to ${LAST_PORT}, or 0 for any free port`);
}

/** Gives the port. One that was asked for is insisted on; otherwise it is the first that is free from `usual`. */
export async function listen(server: Server, asked: number | undefined, usual = USUAL_PORT): Promise<number> {
  const ports = asked === undefined ? [...Array.from({ length: PORTS_TRIED }, (_, n) => usual + n), ANY_PORT] : [asked];
  let reason = '';
  for (const port of ports) {
    try {
      await once(server.listen(port, LOOPBACK), 'listening');
      return (server.address() as AddressInfo).port;
    } catch (error) {
      if (errorCode(error) === 'EADDRINUSE') reason = 'is in use, perhaps by another preview';
      else if (errorCode(error) === 'EACCES') reason = 'is reserved by the system';
      else throw error;
    }
  }
  throw new UsageError(`port ${ports[0]} ${reason}`, 'choose another with --port, or leave that out to get a free one');
}
