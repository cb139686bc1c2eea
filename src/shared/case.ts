import { z } from 'zod';
import { moneySchema } from './money-schemas';
import { EFFECTS, KINDS } from './verdict';

/** All that a profile needs to know about one action. It is stored, so a change of meaning needs a new version. */
export const caseSchema = z.object({
  version: z.literal(1),
  tool: z.string(),
  /**
   * How the action relates to what is showing. `look` reads it, `input` acts on it and `back` steps out of it.
   * `home`, `launch` and `list` ignore it, `app` stops or manages an app, and `phone` is the rest.
   */
  reach: z.enum(['look', 'input', 'back', 'home', 'launch', 'list', 'app', 'phone']),
  effect: z.enum(EFFECTS),
  /** All that it does, the gravest first. Every consequential action has some, unless it was recorded before there were kinds. */
  kinds: z.array(z.enum(KINDS)).optional(),
  /** Where it pays, what the screen says of that. It is stored without the screen's own words. */
  payment: z
    .object({
      total: moneySchema.optional(),
      lines: z.array(z.object({ label: z.string(), value: z.string() })),
      recurrence: z.string().optional(),
      doubt: z.string().optional(),
    })
    .optional(),
  /** Its target is unknown, on a screen where that could pay. */
  mayPay: z.boolean().optional(),
  /** It puts text on the phone that was read in another app or on another site. */
  carries: z.boolean().optional(),
  /** Why it has that effect. These sentences quote nothing from the screen. */
  why: z.array(z.string()),
  /** The app that it acts on. Absent where that is not known. */
  app: z.string().optional(),
  view: z.object({
    app: z.string().optional(),
    /** The launcher, a keyboard or a system dialog has the focus. */
    system: z.boolean(),
    /** Every app that has something on the screen. */
    showing: z.array(z.string()),
    locked: z.boolean(),
    shade: z.boolean(),
    recents: z.boolean(),
    /** Something else that is as private as the shade, such as notification history. */
    private: z.boolean().optional(),
  }),
  /** Absent where the action is aimed at nothing. With no labels, it could be anything. `andMore` marks a double tap. */
  target: z
    .object({ labels: z.array(z.string()), identity: z.string().optional(), andMore: z.boolean().optional() })
    .optional(),
  /** `typed` marks an address entered in a browser, which can only tighten a verdict. */
  url: z.object({ scheme: z.string(), host: z.string(), typed: z.boolean() }).optional(),
  /**
   * For a look or an input in a browser, the hosts that the page may belong to. Only `exact` can loosen a verdict.
   * With `unknown`, it may belong to any other host too.
   */
  page: z.object({ hosts: z.array(z.string()), match: z.enum(['exact', 'likely', 'unknown']) }).optional(),
  /** `ownApp` marks a flow that the person started, as it erases its own app's data or sets one of its permissions. */
  manage: z
    .object({ action: z.string(), permission: z.string().optional(), ownApp: z.boolean().optional() })
    .optional(),
  /** Why no profile allows it. */
  refusal: z.string().optional(),
  /** Why every profile at least asks. */
  doubt: z.string().optional(),
});

export type Case = z.infer<typeof caseSchema>;
