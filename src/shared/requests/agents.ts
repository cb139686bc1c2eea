import { z } from 'zod';
import { CLIENT_IDS, type ClientReport, type FileChange } from '../clients';
import { type AccessSettings, accessSchema, keyTermsSchema, type ListedKey } from '../keys';
import { takes } from './request';

const wishSchema = z.strictObject({
  client: z.enum(CLIENT_IDS),
  connect: z.boolean(),
  rules: z.boolean(),
  key: z.string().max(200).optional(),
  off: z.array(z.string()).optional(),
});

export interface Access extends AccessSettings {
  keys: ListedKey[];
  /** Where HTTP is served, or why it is not although it is on. */
  url?: string;
  httpProblem?: string;
}

export const agentRequests = {
  listClients: takes(z.void()).gives<ClientReport[]>(),
  previewClient: takes(wishSchema).gives<FileChange[]>(),
  changeClient: takes(wishSchema).gives<FileChange[]>(),
  agentAccess: takes(z.void()).gives<Access>(),
  changeAgentAccess: takes(accessSchema.partial()).gives(),
  /** Gives the key itself, which cannot be read again. */
  createKey: takes(keyTermsSchema).gives<string>(),
  revokeKey: takes(z.strictObject({ preview: z.string().max(100) })).gives(),
};
