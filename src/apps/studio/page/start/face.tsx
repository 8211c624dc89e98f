import { useEffect, useMemo } from 'preact/hooks';
import { Piece } from '../../../ui/picture.tsx';
import type { Trial } from '../../backend/trial.ts';
import { addressOf } from '../connection.ts';

/** An address for a picture, for as long as it is shown. */
export function useAddress(picture: { type: string; bytes: Uint8Array } | undefined): string | undefined {
  const address = useMemo(() => picture && addressOf(picture), [picture]);
  useEffect(() => () => address && URL.revokeObjectURL(address), [address]);
  return address;
}

/** A piece that is not in the game yet. */
export const Face = ({ face, isDecor }: { face: Trial['faces'][number]; isDecor?: boolean }) => (
  <Piece component={face.component}>
    <img src={useAddress(face.picture)} alt={isDecor ? '' : face.name} draggable={false} />
  </Piece>
);
