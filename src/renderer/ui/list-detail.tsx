import type { ReactNode } from 'react';
import { Header, ListBox, ListBoxItem, ListBoxSection, Text } from 'react-aria-components';
import { Name } from './untrusted';
import './list-detail.css';

export interface ListItem {
  key: string;
  name: string;
  summary: string | undefined;
  badges: ReactNode;
}

interface Props {
  label: string;
  /** The items, by heading. An empty group is left out. */
  groups: Record<string, ListItem[]>;
  chosen: string;
  onChoose(key: string): void;
  /** The chosen item's detail: a panel of class `sheet`, with a `sheet-head` and a `sheet-body`. */
  children: ReactNode;
}

function Item({ item: { key, name, summary, badges } }: { item: ListItem }): ReactNode {
  return (
    <ListBoxItem id={key} textValue={name} className="list-detail-item">
      <div className="row">
        <Text slot="label" className="grow">
          <Name>{name}</Name>
        </Text>
        {badges}
      </div>
      {summary && (
        <Text slot="description" className="muted small">
          {summary}
        </Text>
      )}
    </ListBoxItem>
  );
}

/** A list of named things, beside the one that is open. */
export function ListDetail({ label, groups, chosen, onChoose, children }: Props): ReactNode {
  const filled = Object.entries(groups).filter(([, items]) => items.length > 0);
  return (
    <div className="list-detail">
      <ListBox
        className="list-detail-list"
        aria-label={label}
        selectionMode="single"
        selectionBehavior="replace"
        disallowEmptySelection
        selectedKeys={[chosen]}
        onSelectionChange={([key]) => onChoose(String(key))}
      >
        {filled.map(([title, items]) => (
          <ListBoxSection key={title}>
            <Header className="caption">{title}</Header>
            {items.map((item) => (
              <Item key={item.key} item={item} />
            ))}
          </ListBoxSection>
        ))}
      </ListBox>
      {children}
    </div>
  );
}
