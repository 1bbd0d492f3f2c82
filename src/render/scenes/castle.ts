import { castle } from '../../../scenes/castle.js';
import { blockAround, spot, spotInFrame, type Frame, type Spot } from '../../../scenes/meshes.js';
import type { CrowdActor } from '../../index.js';
import { Floors } from '../view/floors.js';
import { TOUR_OVERRIDES, keepTouring, spawnTeam, type Company } from './sketch.js';
import type { DemoScene } from './types.js';

/** At this scale the default agent is as wide as a person. */
export const DEMO_FRAME: Frame = { upAxis: 'z', unitsPerMetre: 50 };
export const AGENT_HEIGHT = 1.5 * DEMO_FRAME.unitsPerMetre;

/** Teams, which give the colours. */
const [BLUE, RED, YELLOW, GREEN] = [0, 1, 2, 3];
const FLOOR_PLAN = {
  names: ['Ground floor', 'Walls and bridge', 'Spiral stair', 'Top of the tower'],
  cuts: [2, 6, 10].map((metres) => metres * DEMO_FRAME.unitsPerMetre),
};
const [LADDER_COLOUR, GATE_COLOUR] = [0xb794f4, 0xd69e2e];
const [LADDER_RUNGS, LADDER_WIDTH] = [5, 44];
/** Of what is not on the picked floor. */
const DIMMED = 0.25;

const inDemo = (at: Spot): Spot => spotInFrame(at, DEMO_FRAME);

/** A block of agents at a spot in metres with y up, which goes from there round the other stops. */
function muster(crowd: CrowdActor, team: number, camp: Spot, [cols, rows]: number[], stops: Spot[]): Company {
  const members = spawnTeam(crowd, blockAround(camp, cols, rows).map(inDemo), team);
  return { ids: Array.from(crowd.getAgentsIds(members)), stops: [inDemo(camp), ...stops], shape: 'blob' };
}

export const castleScene: DemoScene = {
  id: 'castle',
  title: 'A castle with floors',
  group: 'Showcase',
  description:
    'Select agents on one floor, pick another, and send them there by the ramp, the purple ladder or the spiral stair. The gate keeps red out.',
  overrides: TOUR_OVERRIDES,
  setUp({ crowd, commanded }) {
    const { mesh, spots, ladder, gate } = castle(DEMO_FRAME);
    Object.assign(crowd.config, { agentHeight: AGENT_HEIGHT, speed: 160 });
    crowd.setWalkableMesh(mesh);
    crowd.addLink({ ...ladder, seconds: 0.7 });
    crowd.addObstacle(gate.shape, { exact: true, maxHeight: gate.maxHeight, openTo: { teams: [BLUE, YELLOW, GREEN] } });
    const companies = [
      muster(crowd, BLUE, spot(-11, 0, 2), [8, 6], [spots.courtyard, spots.outside]),
      muster(crowd, YELLOW, spot(0, 4, -6), [4, 8], [spots.overGate, spots.towerTop]),
      muster(crowd, GREEN, spot(12, 0, -6), [4, 4], [spots.westWalk, spots.onBridge]),
      muster(crowd, RED, spot(-1, 0, 25), [6, 5], [inDemo(spot(18, 0, 25))]),
    ];
    const floors = new Floors(mesh, FLOOR_PLAN);
    return {
      view: floors.bounds,
      floors,
      showsJourney: true,
      update: keepTouring(crowd, commanded, companies),
      draw(graphics) {
        const alphaAt = (...ends: Spot[]): number => (ends.some(({ z }) => floors.compare(z) === 0) ? 1 : DIMMED);
        const { minX, minY, maxX, maxY } = gate.shape;
        graphics.beginFill(GATE_COLOUR, alphaAt(spots.outside));
        graphics.drawRect(minX, minY, maxX - minX, maxY - minY).endFill();
        const { from, to } = ladder;
        const pitch = (from.x - to.x) / LADDER_RUNGS;
        graphics.lineStyle(7, LADDER_COLOUR, alphaAt(from, to));
        for (let rung = 0; rung < LADDER_RUNGS; rung++)
          graphics.drawRect(to.x + rung * pitch, to.y - LADDER_WIDTH / 2, pitch, LADDER_WIDTH);
      },
    };
  },
};
