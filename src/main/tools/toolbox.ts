import type { CallTool } from '../flows/replay/driver';
import { APP_TOOLS } from './apps';
import { batchOf } from './batch';
import { flowOf } from './flow';
import { LOOK_TOOLS } from './look';
import { MANAGE_TOOLS } from './manage';
import { nestedCall } from './nested-call';
import { note } from './note';
import { PERSON_TOOLS } from './person';
import { PRIVATE_TOOLS } from './private';
import { resume } from './resume';
import { status } from './status';
import type { Tool } from './tool';
import { TOUCH_TOOLS } from './touch';
import { type } from './type';

/** Each family lists its own members, so a new tool is added in its family's file alone. */
const steps: Tool[] = [
  status,
  ...LOOK_TOOLS,
  ...TOUCH_TOOLS,
  type,
  ...APP_TOOLS,
  ...PRIVATE_TOOLS,
  ...MANAGE_TOOLS,
  ...PERSON_TOOLS,
  note,
];

export const callTool: CallTool = async (context, tool, args) => nestedCall(steps, tool, args)(context);

/** Every tool there is. The list is the same for every agent, device and profile. */
export const TOOLS: readonly Tool[] = [...steps, batchOf(steps), flowOf(callTool), resume];
