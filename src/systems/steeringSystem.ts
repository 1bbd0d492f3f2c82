import type { Crowd } from '../crowd/crowd.js';
import { steppingSystem } from './frame.js';

/** Turns and accelerates each agent toward its waypoint plus its sidestep, and brakes it for its slot. */
export const steeringSystem: (crowd: Crowd, dt: number) => void = steppingSystem(({ kernel, roster, level }) => {
  if (level.areas.isUneven) kernel.run('readGround', roster.count);
  kernel.run('steer', roster.count);
  kernel.isSorted = false;
});
