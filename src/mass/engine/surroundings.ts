import type { Extra } from '../../agents/roster.js';
import type { CrowdConfig } from '../../base/config.js';
import { IndexList } from '../../base/indexList.js';
import { unionOf } from '../../base/rects.js';
import { ANY_FLOAT } from '../../base/scalars.js';
import type { Rect } from '../../base/types.js';
import { Word } from '../../kernel/generated/layout.js';
import type { WalkableMesh } from '../../level/exact/mesh.js';
import { openClimbable } from '../nav/cellFlags.js';
import { Chaser } from '../nav/chases.js';
import { NavMap } from '../nav/navMap.js';
import type { NavState } from '../nav/navState.js';
import { Occupants } from '../nav/occupants.js';
import { WallClip } from '../nav/wallClip.js';
import { PlayerSpot } from '../playerSpot.js';
import type { Mass, MassScope } from '../state.js';
import { NearGrid } from './nearGrid.js';

const EVERYWHERE: Rect = { minX: -Infinity, minY: -Infinity, maxX: Infinity, maxY: Infinity };

/** What a movement class can look at. It holds caches and scratch alone: the state is in `Mass` and in the columns. */
export class Surroundings implements NavState {
  readonly mass: Mass;
  map!: NavMap;
  occupants!: Occupants;
  readonly spots: PlayerSpot[] = [];
  readonly clip: WallClip = new WallClip(this);
  readonly nearGrid = new NearGrid();
  /** The agents that are awake or due to move in this step. */
  readonly due = new IndexList();
  stateColumns: Extra<Float32Array>[] = [];
  stepHash = 0;
  /** The largest radius of a player. */
  largestPlayer = ANY_FLOAT;
  hasWalls = false;
  /** What the nav map was baked from; undefined when it has to be made afresh. */
  baked: { simConfig: CrowdConfig; sources: unknown; mesh: WalkableMesh | undefined } | undefined;
  readonly chaser: Chaser;
  private readonly edits: Rect[] = [];

  constructor(readonly crowd: MassScope) {
    this.mass = crowd.mass!;
    crowd.level.openClimbable = (tiles) => openClimbable(crowd, tiles);
    this.chaser = new Chaser(crowd, this.mass, this.spots);
  }

  get bytes(): number {
    return this.baked ? this.map.bytes + this.occupants.bytes : 0;
  }

  placePlayers(): void {
    const { spots } = this;
    const { players } = this.mass;
    if (spots.length > players.length) spots.length = players.length;
    for (let k = 0; k < players.length; k++) (spots[k] ??= new PlayerSpot()).place(this.crowd, players[k]);
  }

  noteEdit({ minX, minY, maxX, maxY }: Rect, scale: number): void {
    const rect = { minX: minX * scale, minY: minY * scale, maxX: (maxX + 1) * scale, maxY: (maxY + 1) * scale };
    if (this.edits.length < 64) this.edits.push(rect);
    else this.edits[0] = unionOf(this.edits[0], rect);
  }

  /** Brings the nav map up to date with the config, the ground and the edits. */
  refresh(): void {
    const { crowd, baked, edits } = this;
    const { simConfig, ground } = crowd;
    const { mesh } = crowd.level;
    if (!baked || baked.simConfig.navCellSize !== simConfig.navCellSize) {
      this.map = new NavMap(crowd, this.mass);
      this.occupants = new Occupants(crowd, this.map);
      edits.length = 0;
    } else if (baked.simConfig.wallTileSize !== simConfig.wallTileSize || baked.mesh !== mesh) edits.push(EVERYWHERE);
    else if (baked.sources !== ground.sources || baked.simConfig.groundTraceChannel !== simConfig.groundTraceChannel)
      this.map.heights.fill(NaN);
    if (baked?.simConfig !== simConfig || baked.sources !== ground.sources || baked.mesh !== mesh)
      this.baked = { simConfig, sources: ground.sources, mesh };
    this.occupants.reserve();
    this.hasWalls = crowd.kernel.words[Word.hasWalls] !== 0;
    if (edits.length === 0) return;
    for (const rect of edits.splice(0)) this.map.rebake(rect);
  }
}
