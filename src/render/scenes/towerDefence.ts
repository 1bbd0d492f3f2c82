import type { Graphics } from 'pixi.js';
import { TILE, cellCentre, seededRandom, type Vector } from '../../../scenes/index.js';
import type { Rect } from '../../index.js';
import { areaOf, emptyGrid, paintBox, spawnTeam } from './sketch.js';
import type { Action, DemoScene, SceneContext, SceneRun } from './types.js';

const [COLS, ROWS] = [46, 31];
const ENTRANCE = cellCentre(2, 15);
const EXIT = cellCentre(43, 15);
const EXIT_RADIUS = 60;
const GATE: Rect = { minX: 39 * TILE, minY: 13 * TILE, maxX: 40 * TILE, maxY: 18 * TILE };
const SPAWN_SECONDS = 0.12;
const MAX_CREEPS = 600;
const TOWER = { range: 170, reloadSeconds: 2.5, flashSeconds: 0.15 };
const NO_FORMATIONS = 'Creeps run for the exit in no formation. This reaches only your orders.';

interface Tower {
  centre: Vector;
  demolish(): void;
  sinceShot: number;
  target?: Vector;
}

/** A tower covers the four tiles round a tile corner. */
function footprint({ x, y }: Vector): Rect {
  return { minX: x - TILE, minY: y - TILE, maxX: x + TILE, maxY: y + TILE };
}

class TowerDefence implements SceneRun {
  readonly view: Rect;
  readonly actions: Action[] = [
    { code: 'KeyG', name: 'Shut or open the gate', tip: 'Creeps wait while it is shut', run: () => this.toggleGate() },
  ];
  private readonly random = seededRandom(1);
  private readonly towers = new Set<Tower>();
  private openGate?: () => void;
  private isSealed = false;
  private sinceSpawn = 0;
  private escaped = 0;
  private shot = 0;

  constructor(private readonly context: SceneContext) {
    const { crowd } = context;
    const grid = emptyGrid(COLS, ROWS);
    paintBox(grid, true, { x: 11, y: 0 }, 1, 21);
    paintBox(grid, true, { x: 25, y: 10 }, 1, 21);
    paintBox(grid, true, { x: 39, y: 0 }, 1, 13);
    paintBox(grid, true, { x: 39, y: 18 }, 1, 13);
    crowd.addWallGrid(grid, { border: true });
    this.view = areaOf(grid);
    crowd.on('agentsReachedGoal', (indices) => {
      const nearExit = new Set(crowd.getAgentsInRadius(EXIT, 2 * EXIT_RADIUS));
      const leaving = Array.from(indices).filter((index) => nearExit.has(index));
      crowd.removeAgents(leaving);
      this.escaped += leaving.length;
    });
    [7, 15, 21, 31].forEach((x, at) => this.click({ x: x * TILE, y: [14, 22, 9, 14][at] * TILE }));
  }

  update(dt: number): void {
    const { crowd } = this.context;
    this.sinceSpawn += dt;
    if (this.sinceSpawn >= SPAWN_SECONDS && crowd.getAgentCount() < MAX_CREEPS) {
      this.sinceSpawn = 0;
      const creep = spawnTeam(crowd, [{ x: ENTRANCE.x, y: ENTRANCE.y + this.random.integer(-50, 50) }], 1);
      crowd.setAgentsTarget(creep, EXIT, { arriveRadius: EXIT_RADIUS, onUnreachable: 'wait' });
    }
    for (const tower of this.towers) if ((tower.sinceShot += dt) >= TOWER.reloadSeconds) this.fire(tower);
  }

  onWallsChanged(): void {
    const wasSealed = this.isSealed;
    this.isSealed = !this.openGate && !this.hasAWay();
    if (this.isSealed && !wasSealed) this.context.notify('The walls seal the maze. Creeps wait until you erase one.');
  }

  /** Builds a tower, or takes away the one that is there. */
  click(point: Vector): void {
    const { crowd, notify, wallsChanged } = this.context;
    const isUnder = ({ centre }: Tower): boolean =>
      Math.max(Math.abs(centre.x - point.x), Math.abs(centre.y - point.y)) <= TILE;
    const standing = [...this.towers].find(isUnder);
    if (standing) {
      standing.demolish();
      this.towers.delete(standing);
    } else {
      const centre = { x: Math.round(point.x / TILE) * TILE, y: Math.round(point.y / TILE) * TILE };
      const refusal = this.refusalAt(centre);
      if (refusal) return notify(refusal);
      this.towers.add({ centre, demolish: crowd.addObstacle(footprint(centre)), sinceShot: 0 });
    }
    wallsChanged();
  }

  draw(graphics: Graphics, pixel: number): void {
    graphics.beginFill(0xff7a59, 0.35).drawTorus!(ENTRANCE.x, ENTRANCE.y, 62, 70).endFill();
    graphics.beginFill(0x5fe0b0, 0.6).drawTorus!(EXIT.x, EXIT.y, EXIT_RADIUS - 8, EXIT_RADIUS).endFill();
    graphics.beginFill(0xffd166, this.openGate ? 0.9 : 0.1);
    graphics.drawChamferRect!(GATE.minX + 10, GATE.minY, TILE - 20, GATE.maxY - GATE.minY, 6).endFill();
    for (const { centre, target, sinceShot } of this.towers) {
      graphics.lineStyle(pixel, 0x4cb5ff, 0.15).drawCircle(centre.x, centre.y, TOWER.range).lineStyle(0);
      graphics.beginFill(0x4cb5ff).drawRegularPolygon!(centre.x, centre.y, 24, 6).endFill();
      if (!target || sinceShot > TOWER.flashSeconds) continue;
      graphics.lineStyle(3, 0xffffff).moveTo(centre.x, centre.y).lineTo(target.x, target.y).lineStyle(0);
    }
  }

  status(): string {
    const obstacle = this.openGate ? '; the gate is shut' : this.isSealed ? '; the maze is sealed' : '';
    return `${this.shot} shot, ${this.escaped} got out${obstacle}`;
  }

  private hasAWay(withObstacle?: Rect): boolean {
    return this.context.crowd.isReachable(ENTRANCE, EXIT, withObstacle && { withObstacle });
  }

  private refusalAt(centre: Vector): string | undefined {
    const { crowd } = this.context;
    const { x, y } = centre;
    if (x < 0 || y < 0 || x > COLS * TILE || y > ROWS * TILE) return 'That is outside the field.';
    const tiles = [-1, 1].flatMap((dx) => [-1, 1].map((dy) => ({ x: x + (dx * TILE) / 2, y: y + (dy * TILE) / 2 })));
    if (tiles.some((tile) => crowd.isBlocked(tile))) return 'There is no room for a tower there.';
    if (this.openGate) return 'Open the gate before building.';
    if (!this.hasAWay()) return 'The maze is sealed already. Erase a wall before building.';
    return this.hasAWay(footprint(centre)) ? undefined : 'A tower there would seal the maze.';
  }

  private fire(tower: Tower): void {
    const { crowd } = this.context;
    const [creep] = crowd.getAgentsInRadius(tower.centre, TOWER.range);
    if (creep === undefined) return;
    const [x, y] = crowd.getAgentPositions([creep]);
    Object.assign(tower, { target: { x, y }, sinceShot: 0 });
    crowd.setAgentsActive([creep], false);
    crowd.removeAgent(creep);
    this.shot++;
  }

  private toggleGate(): void {
    const open = this.openGate;
    open?.();
    this.openGate = open ? undefined : this.context.crowd.addObstacle(GATE);
    this.context.wallsChanged();
  }
}

export const towerDefence: DemoScene = {
  id: 'tower-defence',
  title: 'Tower defence',
  group: 'Showcase',
  description:
    'Click or tap to build or sell a tower; one that would seal the maze is refused. Creeps wait at a shut gate.',
  overrides: Object.fromEntries(['formationShape', 'slotSpacing', 'settleRadius'].map((key) => [key, NO_FORMATIONS])),
  setUp: (context) => new TowerDefence(context),
};
