import { signerOf } from '../chain/signer';
import { openForReading } from '../store';
import { SealCheck } from '../verify/seal-check';
import { RecordCheck } from '../verify/verify';

/** A sound index verifies without its seal too, only slowly, so a verdict does not show that the seal was kept. */
export function sealHolds(home) {
  const store = openForReading(home);
  try {
    const check = new RecordCheck(store, signerOf(store));
    const seal = new SealCheck(store, check.signer);
    check.index();
    for (const session of check.anchors.keys()) check.session(session, (...event) => seal.add(...event));
    return seal.holds(() => {});
  } finally {
    store.close();
  }
}
