// Each figure runs a scene in the real simulation, and gives an SVG of what came of it.
import { castle } from '../../scenes/castle.js';
import { DT, RADIUS, TILE, boundsOf, centreOf, cross, door, loadScene, march, spawnScene } from '../../scenes/index.js';
import type { Vector } from '../../scenes/index.js';
import { blockAround, flatten, spotsOf, trianglesOf, type Mesh, type Spot } from '../../scenes/meshes.js';
import { getDebugDraw } from '../../src/debug/index.js';
import { CrowdActor, HordeMovement, type MoveContext, type OrderOptions, type Rect } from '../../src/index.js';
import { COLOURS, WIDTH, discs, label, lines, panel, picture, polygons, strip } from './svg.js';

const MAX_SECONDS = 120;

const placesOf = (crowd: CrowdActor, indices?: number[]): Spot[] => spotsOf(crowd.getAgentPositions(indices));
const isSettled = (crowd: CrowdActor): boolean => !crowd.getAgentSettled().includes(0);

function runUntil(crowd: CrowdActor, isDone: (seconds: number) => boolean): void {
  while (!isDone(crowd.getStepCount() * DT)) {
    if (crowd.getStepCount() * DT > MAX_SECONDS) throw new Error(`The scene has not ended in ${MAX_SECONDS} s.`);
    crowd.simTick(DT);
  }
}

function around({ x, y }: Vector, width: number, height: number): Rect {
  return { minX: x - width / 2, minY: y - height / 2, maxX: x + width / 2, maxY: y + height / 2 };
}

/** The moments are found from the agents' places, so they stay right when the motion changes. */
function crossing(): string {
  const scene = cross(1000);
  const crowd = new CrowdActor();
  loadScene(crowd, scene);
  const sides = () => scene.orders.map(({ agents }) => placesOf(crowd, agents));
  const gap = (): number => sides().reduce((sum, places, side) => sum + (side ? 1 : -1) * centreOf(places).x, 0);
  const startGap = gap();
  const moments = [
    { words: 'two crowds of 500 meet', hasCome: () => gap() <= 0.7 * startGap },
    { words: 'they pass each other', hasCome: () => gap() <= 0 },
    { words: 'each has formed up', hasCome: () => isSettled(crowd) },
  ].map(({ words, hasCome }) => {
    runUntil(crowd, hasCome);
    return { caption: `${Math.round(crowd.getStepCount() * DT)} s: ${words}`, places: sides() };
  });
  const { minY, maxY } = boundsOf(
    moments.flatMap(({ places }) => places.flat()),
    4 * RADIUS,
  );
  return strip(
    moments.map(({ caption, places: [west, east] }) => ({
      caption,
      view: { ...boundsOf([...west, ...east], 8 * RADIUS), minY, maxY },
      contents: [discs(west, RADIUS, COLOURS.blue), discs(east, RADIUS, COLOURS.red)],
    })),
  );
}

function formations(): string {
  const shapes: Record<string, NonNullable<OrderOptions['shape']>> = {
    "'blob'": 'blob',
    "'box'": 'box',
    "'wedge'": 'wedge',
    '{ columns: 12 }': { columns: 12 },
  };
  const goal = { x: 600, y: 0 };
  return strip(
    Object.entries(shapes).map(([caption, shape]) => {
      const scene = march(36);
      const crowd = new CrowdActor();
      spawnScene(crowd, scene);
      crowd.setAgentsTarget(scene.orders[0].agents, goal, { shape, facing: 0 });
      runUntil(crowd, () => isSettled(crowd));
      // Agents turn to their facing after they have arrived.
      runUntil(crowd, () => crowd.getAgentHeadings().every((heading) => Math.abs(heading) < 0.1));
      const [places, headings] = [placesOf(crowd), crowd.getAgentHeadings()];
      const noses = places.map(({ x, y }, at) => [
        { x, y },
        { x: x + 0.7 * RADIUS * Math.cos(headings[at]), y: y + 0.7 * RADIUS * Math.sin(headings[at]) },
      ]);
      const contents = [discs(places, RADIUS, COLOURS.blue), lines(noses, 4, COLOURS.ground)];
      return { caption, view: around(goal, 480, 420), contents };
    }),
  );
}

/** A shaft and a head, each as a line. */
function arrow(at: Vector, angle: number, length: number): Vector[][] {
  const step = (from: Vector, turn: number, way: number): Vector => ({
    x: from.x + way * Math.cos(angle + turn),
    y: from.y + way * Math.sin(angle + turn),
  });
  const tip = step(at, 0, length / 2);
  return [
    [step(at, 0, -length / 2), tip],
    [step(tip, 0.5, -0.4 * length), tip, step(tip, -0.5, -0.4 * length)],
  ];
}

function flowField(): string {
  const scene = door(100);
  const crowd = new CrowdActor({ showFlowField: true, drawWalls: true });
  spawnScene(crowd, scene);
  const [goal, pond] = [
    { x: 700, y: 240 },
    { x: 340, y: 120, radius: 130 },
  ];
  crowd.addArea(pond, { speed: 0.25 });
  crowd.setAgentsTarget(scene.orders[0].agents, goal);
  runUntil(crowd, (seconds) => seconds >= 3);

  const view = { minX: -660, minY: -330, maxX: 900, maxY: 390 };
  const isInView = (x: number, y: number): boolean => x > view.minX && x < view.maxX && y > view.minY && y < view.maxY;
  const shapes = getDebugDraw(crowd);
  const tilesOf = (part: string): Vector[][] =>
    shapes.boxes
      .filter((box) => box.part === part && isInView(box.minX + TILE / 2, box.minY + TILE / 2))
      .map(({ minX, minY, maxX, maxY }) => [
        { x: minX, y: minY },
        { x: maxX, y: minY },
        { x: maxX, y: maxY },
        { x: minX, y: maxY },
      ]);
  const pitch = 3 * crowd.config.pathTileSize;
  const arrows = shapes.lines
    .filter(({ fromX, fromY }) => isInView(fromX, fromY) && fromX % pitch === 0 && fromY % pitch === 0)
    .flatMap(({ fromX: x, fromY: y, toX, toY }) => arrow({ x, y }, Math.atan2(toY - y, toX - x), 0.55 * pitch));
  const contents = [
    polygons(tilesOf('area'), '#2f5a43'),
    polygons(tilesOf('wall'), COLOURS.wall),
    lines(arrows, 3, COLOURS.muted),
    discs(placesOf(crowd), RADIUS, COLOURS.blue),
    discs([goal], RADIUS, COLOURS.yellow),
  ];
  return strip([
    { caption: 'The field leads through the door and round the swamp, to the yellow goal.', view, contents },
  ]);
}

function floors(): string {
  const { mesh, parts, spots } = castle();
  const crowd = new CrowdActor({ radius: 0.3, speed: 3 }, { upAxis: 'y', unitScale: 0.01 });
  crowd.setWalkableMesh(mesh);
  const [above, below] = [spots.onBridge, spots.underBridge].map((goal) => {
    const ids = crowd.spawnAgents(flatten(blockAround(spots.courtyard, 6, 6)));
    crowd.setAgentsTarget({ ids }, goal);
    runUntil(crowd, () => isSettled(crowd));
    return Array.from(crowd.getAgentsIndices(ids));
  });

  // Seen from the south and above, in centimetres.
  const project = ({ x, y, z }: Spot): Vector => ({ x: 100 * x - 12 * z, y: 50 * z - 85 * y });
  const surface = (part: Mesh, colour: string, opacity?: number): string =>
    polygons(
      trianglesOf(part).map((corners) => corners.map(project)),
      colour,
      opacity,
    );
  const path = spotsOf(crowd.findPath(spots.outside, spots.towerTop).points);
  const isLow = ({ y }: Spot): boolean => y < 1;
  const foot = path.findIndex((corner) => !isLow(corner));
  const contents = [
    surface(parts.ground, '#273142'),
    discs(placesOf(crowd, below).map(project), 30, COLOURS.blue),
    lines([path.slice(0, foot).map(project)], 14, COLOURS.yellow),
    surface(parts.ramp, COLOURS.wall),
    ...[parts.wallWalk, parts.bridge].map((part) => surface(part, '#64748f', 0.75)),
    surface(parts.stair, '#8494b0', 0.6),
    surface(parts.towerTop, '#8494b0', 0.85),
    discs(placesOf(crowd, above).map(project), 30, COLOURS.red),
    lines([path.slice(foot - 1).map(project)], 14, COLOURS.yellow),
  ];
  const caption = 'Red stands on the bridge and blue under it. The yellow path takes the ramp and the spiral stair.';
  return strip([{ caption, view: boundsOf(spotsOf(mesh.positions).map(project), 150), contents }]);
}

/** Notes the level of detail at which each agent last moved. */
class WatchedHorde extends HordeMovement {
  readonly levels: number[] = [];

  override move(m: MoveContext): void {
    super.move(m);
    this.levels[m.index] = m.isNear ? 0 : m.deltaSeconds < 0.75 * m.maxMoveInterval ? 1 : 2;
  }
}

function detailLevels(): string {
  const [detailDistance, player, height] = [400, { x: 0, y: 0 }, 380];
  const crowd = new CrowdActor({ detailDistance });
  const movement = new WatchedHorde();
  crowd.defineKind({ movement });
  crowd.setPlayers([{ position: player, radius: 30 }]);
  crowd.spawnAroundPlayers(1300, { minDistance: 100, maxDistance: 1450 });
  runUntil(crowd, (seconds) => seconds >= 3);

  const levels = [
    [COLOURS.red, 'Near', 'Steered in every step, with full avoidance'],
    [COLOURS.yellow, 'Far, within the outer ring', 'Steered at least 8 times a second'],
    [COLOURS.blue, 'Far, beyond it', 'Steered at least 4 times a second'],
  ];
  const places = placesOf(crowd);
  const rings = [1, 2].map(
    (times) => `<circle r="${times * detailDistance}" stroke="${COLOURS.text}" stroke-width="6"/>`,
  );
  const agents = levels.map(([colour], level) =>
    discs(
      places.filter((_, index) => movement.levels[index] === level),
      RADIUS,
      colour,
    ),
  );
  const legend = levels.flatMap(([colour, name, meaning], level) => [
    label(name, { x: WIDTH / 2 + 50, y: 90 + 65 * level }, colour, 'start'),
    label(meaning, { x: WIDTH / 2 + 50, y: 110 + 65 * level }, COLOURS.text, 'start'),
  ]);
  return picture(
    height,
    panel(
      { minX: 30, minY: 10, maxX: WIDTH / 2, maxY: height - 10 },
      around(player, 2400, 2400),
      ...agents,
      ...rings,
      discs([player], 30, 'white'),
    ),
    ...legend,
    label('The rings are at 1 and 2 × detailDistance.', { x: WIDTH / 2 + 50, y: 295 }, COLOURS.muted, 'start'),
  );
}

/** By the name of the file. */
export const FIGURES = { crossing, formations, 'flow-field': flowField, floors, 'detail-levels': detailLevels };
