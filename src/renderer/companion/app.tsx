import type { ReactNode } from 'react';
import { useConnection } from './connection';
import { Home } from './home';
import { Confirmation, Pairing, SignIn } from './welcome';

export function App(): ReactNode {
  const { status, state, refusal, link } = useConnection();
  if (link) return <Pairing key={link} link={link} />;
  if (status === 'unconfirmed') return <Confirmation />;
  if (status === 'signed-out' || status === 'unpaired') return <SignIn wasUnpaired={status === 'unpaired'} />;
  return <Home status={status} state={state} refusal={refusal} />;
}
