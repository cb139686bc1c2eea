import { type ReactNode, useEffect, useState } from 'react';
import { encode } from 'uqr';
import type { CompanionStatus } from '../../shared/requests/companion';
import { chaperone } from '../bridge';
import { Button } from '../ui/button';
import { Copyable } from '../ui/copyable';
import { Dialog } from '../ui/dialog';
import { useTask } from '../ui/hooks';
import { Notice } from '../ui/status';
import { attempt } from '../ui/toasts';
import { Untrusted } from '../ui/untrusted';

/** Black on white in either theme, since some cameras read no other. */
function QrCode({ text }: { text: string }): ReactNode {
  const { data, size } = encode(text, { ecc: 'M', border: 4 });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
  return (
    <svg className="qr-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code of the pairing link">
      <rect width={size} height={size} fill="#fff" />
      <path d={squares.join('')} fill="#000" shapeRendering="crispEdges" />
    </svg>
  );
}

/** Closing it ends the link. */
export function PairingDialog({ status, onClose }: { status: CompanionStatus; onClose(): void }): ReactNode {
  const { pairing, address } = status;
  const task = useTask();
  const [hasBegun, setHasBegun] = useState(false);
  if (pairing && !hasBegun) setHasBegun(true);
  useEffect(() => {
    attempt(chaperone.beginPairing());
    return () => attempt(chaperone.cancelPairing());
  }, []);
  return (
    <Dialog title="Pair a device" onClose={onClose}>
      {pairing && 'link' in pairing && (
        <>
          {address ? (
            <p>Scan this with your own device, not the phone that agents use. It works once, for five minutes.</p>
          ) : (
            <Notice tone="warning">
              No HTTPS address is set, so this link opens only on this computer. It works once, for five minutes.
            </Notice>
          )}
          <QrCode text={pairing.link} />
          <Copyable text={pairing.link} />
        </>
      )}
      {pairing && 'code' in pairing && (
        <>
          <p>
            “<Untrusted>{pairing.name}</Untrusted>” asks to answer your cards. Confirm only if the device in your hand
            shows this code.
          </p>
          <p className="pairing-code">{pairing.code}</p>
          {task.error && <Notice tone="danger">{task.error}</Notice>}
          <div className="dialog-actions">
            <Button autoFocus onPress={onClose}>
              Cancel
            </Button>
            <Button
              variant="primary"
              isPending={task.pending}
              onPress={() => task.run(() => chaperone.confirmPairing({ code: pairing.code }).then(onClose))}
            >
              Confirm
            </Button>
          </div>
        </>
      )}
      {!pairing && hasBegun && (
        <Notice actions={<Button onPress={() => attempt(chaperone.beginPairing())}>New link</Button>}>
          The five minutes are up.
        </Notice>
      )}
    </Dialog>
  );
}
