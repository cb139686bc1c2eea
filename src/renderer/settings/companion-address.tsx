import { type FormEvent, type ReactNode, useState } from 'react';
import { counted } from '../../shared/counted';
import { type CompanionStatus, portSchema } from '../../shared/requests/companion';
import { chaperone } from '../bridge';
import { Button } from '../ui/button';
import { Copyable } from '../ui/copyable';
import { Field, Select } from '../ui/fields';
import { useTask } from '../ui/hooks';
import { Notice } from '../ui/status';

const PROXIES = {
  tailscale: {
    label: 'Tailscale Serve',
    how: 'Run this on this computer. It prints the address to enter above.',
    text: (target: string, url?: URL) => `tailscale serve --bg ${url?.port ? `--https=${url.port} ` : ''}${target}`,
  },
  caddy: {
    label: 'Caddy',
    how: 'Add this to the Caddyfile on this computer.',
    text: (target: string, url?: URL) => `${url?.host ?? 'chaperone.example.com'} {\n  reverse_proxy ${target}\n}`,
  },
  nginx: {
    label: 'nginx',
    how: 'Add this to the address’s HTTPS server block on this computer.',
    text: (target: string) => `location / { proxy_pass ${target}; proxy_set_header Host $host; }`,
  },
};

type ProxyId = keyof typeof PROXIES;

const OPTIONS = Object.entries(PROXIES).map(([value, { label }]) => ({ value: value as ProxyId, label }));

function ProxyGuide({ address, port }: CompanionStatus): ReactNode {
  const [proxy, setProxy] = useState<ProxyId>('tailscale');
  const { how, text } = PROXIES[proxy];
  return (
    <>
      <div className="setting row">
        <Select<ProxyId> label="Proxy" hideLabel value={proxy} options={OPTIONS} onChange={setProxy} />
        <p className="grow muted small">{how}</p>
      </div>
      <Copyable text={text(`http://127.0.0.1:${port}`, address ? new URL(address) : undefined)} />
    </>
  );
}

export function CompanionAddress({ status, onChanged }: { status: CompanionStatus; onChanged(): void }): ReactNode {
  const stored = { address: status.address ?? '', port: String(status.port ?? '') };
  const [edits, setEdits] = useState<Partial<typeof stored>>({});
  const { address, port } = { ...stored, ...edits };
  const [reached, setReached] = useState(false);
  const task = useTask();
  const isEdited = address !== stored.address || port !== stored.port;
  const mustSave = isEdited || !status.origin;
  const paired = status.devices.filter(({ origin, confirmed }) => confirmed && origin === status.origin);
  // On localhost, the port is part of the address.
  const moves = status.address ? address !== stored.address : isEdited;

  async function save(): Promise<void> {
    await chaperone.setCompanion({ address, port: Number(port) });
    setEdits({});
    onChanged();
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    setReached(false);
    task.run(mustSave ? save : () => chaperone.testCompanion().then(() => setReached(true)));
  }

  return (
    <div className="stack">
      <form className="companion-address" onSubmit={submit}>
        <Field
          label="Address"
          placeholder="https://laptop.example.ts.net"
          hint={status.address ? undefined : 'With none, only a browser on this computer can open the page.'}
          value={address}
          onChange={(text) => setEdits({ ...edits, address: text })}
        />
        <Field
          label="Local port"
          inputMode="numeric"
          value={port}
          onChange={(text) => setEdits({ ...edits, port: text })}
          validate={(text) => (portSchema.safeParse(Number(text)).success ? null : 'From 1024 to 65535.')}
        />
        <Button type="submit" variant={mustSave ? 'primary' : 'plain'} isPending={task.pending}>
          {mustSave ? 'Save' : 'Test'}
        </Button>
      </form>
      {task.error && <Notice tone="danger">{task.error}</Notice>}
      {reached && !isEdited && <Notice tone="good">{status.origin} leads to this Chaperone.</Notice>}
      {moves && paired.length > 0 && (
        <Notice tone="warning">
          A passkey works only at the address where it was made. At a new one, you must pair{' '}
          {counted(paired.length, 'device')} again.
        </Notice>
      )}
      {status.origin && <ProxyGuide {...status} />}
    </div>
  );
}
