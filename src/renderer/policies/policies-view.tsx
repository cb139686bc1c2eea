import { Plus } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { DEFAULT_PROFILE } from '../../shared/profile';
import { useApp } from '../store';
import { Button } from '../ui/button';
import { useOnReturn } from '../ui/hooks';
import { ListDetail, type ListItem } from '../ui/list-detail';
import { Page } from '../ui/page';
import { Badge, Loading, Notice } from '../ui/status';
import { attempt } from '../ui/toasts';
import { newProfile } from './actions';
import { Editor } from './editor';
import { choose, useEdits } from './edits';
import { readLibrary, type Stored, useLibrary } from './library';

import './policies.css';

function Profiles({ library }: { library: Stored[] }): ReactNode {
  const { chosen, edits } = useEdits();
  const sessions = useApp((state) => state.overview.sessions);
  const keys = [...new Set([...library.map(({ id }) => id), ...Object.keys(edits)])];
  const storedAt = (key: string): Stored | undefined => library.find(({ id }) => id === key);
  const open = keys.includes(chosen) ? chosen : DEFAULT_PROFILE;

  function listItem(key: string): ListItem {
    const [stored, edit] = [storedAt(key), edits[key]];
    const inUse = sessions.some(({ profile }) => profile.id === key);
    const badges = (
      <>
        {stored?.problem && <Badge tone="danger">Broken</Badge>}
        {edit ? <Badge tone="warning">Not saved</Badge> : inUse && <Badge tone="accent">In use</Badge>}
      </>
    );
    return { key, name: (edit?.draft ?? stored)?.name.trim() || 'Unnamed', summary: stored?.summary, badges };
  }

  const groups = {
    Yours: keys.filter((key) => !storedAt(key)?.builtIn).map(listItem),
    'Built in': keys.filter((key) => storedAt(key)?.builtIn).map(listItem),
  };
  return (
    <ListDetail label="Profiles" groups={groups} chosen={open} onChoose={choose}>
      <Editor
        key={open}
        editKey={open}
        stored={storedAt(open)}
        edit={edits[open]}
        otherNames={library.filter(({ id }) => id !== open).map(({ name }) => name)}
      />
    </ListDetail>
  );
}

export function PoliciesView(): ReactNode {
  const { stored, error } = useLibrary();
  useEffect(() => void readLibrary(), []);
  // A file may have been edited by hand meanwhile.
  useOnReturn(readLibrary);

  return (
    <Page
      fill
      title="Policies"
      description="A profile says what agents may do, and what they must ask you first."
      actions={
        <Button icon={Plus} onPress={() => attempt(newProfile())}>
          New profile
        </Button>
      }
    >
      {error && (
        <Notice tone="danger" title="The profiles could not be read">
          {error}
        </Notice>
      )}
      {stored ? <Profiles library={stored} /> : !error && <Loading>Reading profiles…</Loading>}
    </Page>
  );
}
