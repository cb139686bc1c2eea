import { create } from 'zustand';
import type { ClientReport } from '../../shared/clients';
import type { Access } from '../../shared/requests/agents';
import { chaperone } from '../bridge';
import { useOnReturn, useQuery } from '../ui/hooks';

const useRound = create(() => ({ round: 0 }));

/** A client's status depends on the keys, so a change to either reloads both. */
export function refresh(): void {
  useRound.setState(({ round }) => ({ round: round + 1 }));
}

export const isWell = ({ findings }: ClientReport): boolean => findings.every(({ level }) => level !== 'problem');

export function useClients(): { value?: ClientReport[]; error?: string } {
  // The person may have installed a client, or mended its config, in another window.
  useOnReturn(refresh);
  return useQuery(() => chaperone.listClients(), [useRound().round]);
}

export function useAccess(): { value?: Access; error?: string } {
  return useQuery(() => chaperone.agentAccess(), [useRound().round]);
}
