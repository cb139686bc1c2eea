import type { ReactNode } from 'react';
import { CardAnnouncer } from '../cards/announcer';
import { useApp } from '../store';

/** A component of its own, so that the whole window is not drawn again at each change. */
export function Announcer(): ReactNode {
  return <CardAnnouncer overview={useApp((state) => state.overview)} />;
}
