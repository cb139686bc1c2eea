import { browserSupportsWebAuthn, startAuthentication, startRegistration } from '@simplewebauthn/browser';
import { KeyRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Form } from 'react-aria-components';
import { LONGEST_DEVICE_NAME } from '../../shared/companion';
import { Button } from '../ui/button';
import { Field } from '../ui/fields';
import { useTask } from '../ui/hooks';
import { Notice, Spinner } from '../ui/status';
import { call, storedToken } from './api';
import { pairingCode, signedIn, useConnection } from './connection';
import { NO_PASSKEYS, withPasskey } from './passkey';

function Welcome({ title, text, children }: { title: string; text: string; children: ReactNode }): ReactNode {
  return (
    <div className="welcome stack">
      <img src="icon.png" alt="Chaperone" width={72} height={72} />
      <h1>{title}</h1>
      <p className="muted">{text}</p>
      {browserSupportsWebAuthn() ? children : <Notice tone="danger">{NO_PASSKEYS}</Notice>}
    </div>
  );
}

export function Pairing({ link }: { link: string }): ReactNode {
  const [name, setName] = useState('');
  const task = useTask();
  async function pair(): Promise<void> {
    const optionsJSON = await call('beginPairing', { link, name: name.trim() });
    const passkey = await withPasskey(startRegistration({ optionsJSON }), 'Not paired.');
    signedIn(await call('pair', { link, passkey }));
  }
  return (
    <Welcome title="Pair this device" text="Answer your agents from here. You sign risky approvals with a passkey.">
      <Form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (!task.pending) task.run(pair);
        }}
      >
        <Field
          label="Name"
          hint="The record shows it beside each of your answers."
          placeholder="Sam’s phone"
          isRequired
          validate={(typed) => (typed.trim() ? undefined : 'Give this device a name.')}
          maxLength={LONGEST_DEVICE_NAME}
          value={name}
          onChange={setName}
        />
        <Button type="submit" variant="primary" isPending={task.pending}>
          Pair
        </Button>
        {task.error && <Notice tone="danger">{task.error}</Notice>}
        {(task.error || storedToken()) && (
          <Button variant="quiet" onPress={() => useConnection.setState({ link: undefined })}>
            Cancel
          </Button>
        )}
      </Form>
    </Welcome>
  );
}

export function Confirmation(): ReactNode {
  return (
    <Welcome title="Confirm on your computer" text="Check that Chaperone shows the same code, and confirm it there.">
      <p className="pairing-code panel">{pairingCode()}</p>
      <p className="loading" role="status">
        <Spinner /> Waiting for you to confirm
      </p>
    </Welcome>
  );
}

async function signIn(): Promise<void> {
  const optionsJSON = await call('beginSignIn', {});
  const signature = await withPasskey(startAuthentication({ optionsJSON }), 'Not signed in.');
  signedIn(await call('signIn', { signature }));
}

export function SignIn({ wasUnpaired }: { wasUnpaired: boolean }): ReactNode {
  const task = useTask();
  const words = wasUnpaired
    ? {
        title: 'This device was signed out',
        text: 'It may have been revoked on the computer, or not confirmed there in time.',
      }
    : { title: 'Chaperone', text: 'If this device is paired, sign in with its passkey.' };
  return (
    <Welcome {...words}>
      <Button variant="primary" icon={KeyRound} isPending={task.pending} onPress={() => task.run(signIn)}>
        Sign in
      </Button>
      {task.error && <Notice tone="danger">{task.error}</Notice>}
      <p className="muted small">Not paired? Open Chaperone’s Settings on your computer, and scan the code.</p>
    </Welcome>
  );
}
