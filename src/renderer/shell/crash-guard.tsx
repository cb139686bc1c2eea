import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import { Button } from '../ui/button';
import { Empty } from '../ui/status';

/** Catches an error in one view, so that Pause and Stop stay on the screen. */
export class CrashGuard extends Component<{ children: ReactNode }, { error?: string }> {
  override state: { error?: string } = {};

  static getDerivedStateFromError(error: unknown): { error: string } {
    return { error: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.error === undefined) return this.props.children;
    const retry = <Button onPress={() => this.setState({ error: undefined })}>Try again</Button>;
    return (
      <Empty icon={CircleAlert} title="This view could not be shown" actions={retry}>
        {this.state.error}
      </Empty>
    );
  }
}
