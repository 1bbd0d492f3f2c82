import type { CrowdConfig } from '../../index.js';

export type SettingKey = keyof CrowdConfig;

export interface Setting {
  folder: string;
  label: string;
  tip: string;
}

function folder<Key extends SettingKey>(
  title: string,
  rows: Record<Key, [label: string, tip: string]>,
): Record<Key, Setting> {
  const entries = Object.entries<string[]>(rows).map(([key, [label, tip]]) => [key, { folder: title, label, tip }]);
  return Object.fromEntries(entries);
}

/** Every config key in plain words, in the panel's order. */
export const SETTINGS: Record<SettingKey, Setting> = {
  ...folder('Overlays', {
    showFlowField: ['Flow field', 'Arrows show the way of the selection, or else of each group in its colour.'],
    showAStarPaths: ['A* paths', 'Lines show the paths that agents follow, in a colour for each group.'],
    showNavGoals: ['Goals', 'A ring marks where each group is going.'],
    showSlots: ['Places in formation', 'A dot marks where each agent will stand.'],
    showVelocity: ['Velocities', 'A line shows where each agent is about to be.'],
    drawAgents: ['Agent outlines', 'Yellow on the way, and green once settled.'],
    drawWalls: ['Wall outlines', 'A square round each tile of a wall, a gate or an area.'],
  }),
  ...folder('Agents', {
    speed: ['Top speed', 'In units a second. A wall tile is 40 units at first.'],
    agentHeight: [
      'Height',
      'On a walkable mesh, agents whose floors are further apart than this pass over each other.',
    ],
    radius: ['Size', 'The radius of an agent, in units.'],
    acceleration: ['Acceleration', 'How quickly agents get up to speed. 0 is instant.'],
    deceleration: ['Braking', 'How sharply agents stop at their goal. 0 is instant.'],
    turnRate: ['Turning speed', 'In degrees a second. 0 is unlimited.'],
    avoidanceStrength: ['Personal space', 'How much room walking agents give each other.'],
    stuckTimeout: ['Stuck after', 'Seconds without progress before an agent is reported. 0 is never.'],
  }),
  ...folder('Formations', {
    formationShape: ['Shape', 'How a group stands at the goal of its next order.'],
    slotSpacing: ['Spacing', 'The distance between neighbours in the next order, in agent widths.'],
    settleRadius: ['Near enough', 'How close to its place an agent must come to have arrived.'],
    settlePush: ['Stepping aside', 'How readily a standing agent makes way for others.'],
  }),
  ...folder('Routing', {
    navigationMode: ['Way of routing', 'How agents with an order find their way round walls.'],
    smoothFlow: ['Any angle', 'Follow a flow field at any angle, not only in eight directions.'],
    maxHoldDetour: ['Detour limit', 'The most extra way that a route takes to go round holding units. 0 is no limit.'],
    nearWallCost: ['Keep off walls', 'Higher values make routes swing wider at corners.'],
    pathTileSize: ['Routing cell', 'The side of a cell of a flow field. Larger is cheaper and coarser.'],
    spreadPlanning: ['Spread planning', 'Plan formations and routes over several steps, for smoother frames.'],
    maxFlowFieldBytes: ['Route memory', 'The most bytes to keep routes in.'],
  }),
  ...folder('Walls', {
    wallCollision: ['Solid walls', 'Whether walls stop an agent that is pushed into them.'],
    wallTileSize: ['Tile size', 'The side of a wall tile. Changing it scales the whole level.'],
    wallGenerationMethod: ['Make walls', 'Whether the holes in a navmesh become walls.'],
    borderWalls: ['Fence the edge', 'Whether the outer edge of a navmesh becomes a wall too.'],
  }),
  ...folder('Mass movement', {
    detailDistance: ['Detail distance', 'Within this ring round the player, agents fully avoid each other.'],
    maxDetailAgents: ['Most in detail', 'How many agents get full avoidance, nearest first.'],
    maxMoveInterval: ['Far update interval', 'The most seconds between the decisions of a far agent.'],
    navCellSize: ['Map cell', 'The side of a cell of the map that masses steer by.'],
  }),
  ...folder('Ground', {
    snapToGround: ['Follow the ground', 'Agents take their height from the ground under them.'],
    groundOffset: ['Height above it', 'Added to the height of the ground.'],
    groundTraceUpLimit: ['Look up', 'How far above an agent the search for ground starts.'],
    groundTraceDownLimit: ['Look down', 'How far below an agent the search for ground ends.'],
    findGroundOnSpawn: ['Drop new agents', 'A new agent finds the ground however far away it is.'],
    maxGroundTracesPerTick: ['Searches a tick', 'How many agents look for the ground in each tick. 0 is all.'],
    groundTraceChannel: ['Ground channel', 'The name of the set of surfaces that count as ground.'],
  }),
  ...folder('3D models', {
    alignTransformsToGround: ['Tilt to the slope', 'Models lean with the ground.'],
    transformScale: ['Model scale', 'How large models are drawn.'],
  }),
  ...folder('Time', {
    maxDeltaSeconds: ['Longest tick', 'A frame that takes more seconds than this slows the scene down.'],
    fixedStep: ['Fixed step', 'Above 0, time passes in whole steps of this many seconds.'],
    autoTick: ['Tick by itself', 'The crowd runs its own loop, in place of the demo’s.'],
  }),
};

/** For the values of drop-down lists that do not explain themselves. */
export const VALUE_LABELS: Partial<Record<SettingKey, Record<string, string>>> = {
  navigationMode: { none: 'Straight line', flowField: 'Flow field', aStar: 'A* paths' },
  wallGenerationMethod: { none: 'Never', navMesh: 'From the navmesh' },
  formationShape: { blob: 'Blob', box: 'Box', wedge: 'Wedge' },
};
