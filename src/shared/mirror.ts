import { z } from 'zod';
import { KEYS } from './device';
import type { Size } from './geometry';

/** What flows from the device to the window. Video is Annex B H.264; `config` holds the SPS and PPS. */
export type MirrorPacket =
  | { kind: 'config'; data: Uint8Array }
  | { kind: 'frame'; key: boolean; microseconds: number; data: Uint8Array }
  | { kind: 'picture'; jpeg: Uint8Array };

const fraction = z.number().min(0).max(1);

/** The person's own input on the mirror. Positions are fractions of the screen. It is never recorded. */
export const manualInputSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('touch'), phase: z.enum(['down', 'move', 'up']), x: fraction, y: fraction }),
  z.strictObject({ kind: z.literal('scroll'), x: fraction, y: fraction, right: z.number(), down: z.number() }),
  z.strictObject({ kind: z.literal('key'), key: z.enum([...KEYS, 'power']) }),
  z.strictObject({ kind: z.literal('text'), text: z.string().min(1).max(10_000) }),
]);

export type ManualInput = z.infer<typeof manualInputSchema>;

/** The frame that the window shows once it has decoded every packet sent before the request. */
export interface GrabbedFrame {
  /** Of the size that was asked for. */
  jpeg: Uint8Array;
  black: boolean;
}

/** What the main process sends over a mirror's port. */
export type ToPlayer = MirrorPacket | { kind: 'grab'; id: number; size: Size };

/** What the window sends back. */
export const fromPlayerSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('refresh') }),
  z.strictObject({
    kind: z.literal('grabbed'),
    id: z.int(),
    frame: z
      .strictObject({ jpeg: z.custom<Uint8Array>((jpeg) => jpeg instanceof Uint8Array), black: z.boolean() })
      .optional(),
  }),
]);

export type FromPlayer = z.infer<typeof fromPlayerSchema>;
