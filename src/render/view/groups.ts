import type { Vector } from '../../../scenes/index.js';
import { getAgentGroups, type DebugLine } from '../../debug/index.js';
import type { CrowdActor } from '../../index.js';
import { AGENT_COLOURS } from './agentLayer.js';

/** The agents of one order: their middle, and the colour of their routes. */
export interface Group extends Vector {
  colour: number;
}

/** A horde's field belongs to no group. */
const isOfAGroup = ({ overlay, group = -1 }: DebugLine): boolean =>
  group >= 0 && (overlay === 'showFlowField' || overlay === 'showAStarPaths');

function middleOf(crowd: CrowdActor, members: number[]): Vector {
  const positions = crowd.getAgentPositions(members);
  const [x, y] = [0, 1].map((axis) => members.reduce((sum, _, at) => sum + positions[3 * at + axis], 0));
  return { x: x / members.length, y: y / members.length };
}

/** The groups that have flow arrows or paths, by number. Each has its team's colour, or else the next that is free. */
export function findGroups(lines: readonly DebugLine[], crowd: CrowdActor): Map<number, Group> {
  const membersOf = new Map<number, number[]>();
  for (const line of lines) if (isOfAGroup(line) && !membersOf.has(line.group!)) membersOf.set(line.group!, []);
  if (membersOf.size > 0) getAgentGroups(crowd).forEach((group, index) => membersOf.get(group)?.push(index));
  const groups = new Map<number, Group>();
  const taken = new Set<number>();
  for (const [number, members] of [...membersOf].sort(([a], [b]) => a - b)) {
    if (members.length === 0) continue;
    let at = crowd.getAgentTeams([members[0]])[0] % AGENT_COLOURS.length;
    while (taken.has(at) && taken.size < AGENT_COLOURS.length) at = (at + 1) % AGENT_COLOURS.length;
    taken.add(at);
    groups.set(number, { ...middleOf(crowd, members), colour: AGENT_COLOURS[at] });
  }
  return groups;
}

/** The flow arrows that lead the selected agents. If none do, it gives everybody's. */
export function flowOfSelection(lines: readonly DebugLine[], crowd: CrowdActor, selected: number[]): DebugLine[] {
  const flow = lines.filter(({ overlay }) => overlay === 'showFlowField');
  if (flow.length === 0 || selected.length === 0) return flow;
  const groups = getAgentGroups(crowd);
  const memberOf = new Map<number, number>();
  groups.forEach((group, index) => memberOf.set(group, index));
  // Groups with one goal share a field, which is drawn for only one of them.
  const goalOf = (group: number): string => crowd.getAgentNavGoals([memberOf.get(group)!]).join();
  const goals = new Set([...new Set(selected.map((index) => groups[index]))].map(goalOf));
  const leading = new Set([...memberOf.keys()].filter((group) => goals.has(goalOf(group))));
  const own = flow.filter(({ group = -1 }) => leading.has(group));
  return own.length > 0 ? own : flow;
}

export function colourByGroup(lines: readonly DebugLine[], groups: ReadonlyMap<number, Group>): void {
  for (const line of lines) if (isOfAGroup(line)) line.color = groups.get(line.group!)?.colour ?? line.color;
}
