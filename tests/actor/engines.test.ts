// The conventions of the renderers that a game brings.
import { Matrix4, Object3D, OrthographicCamera, Vector3, WebGLCoordinateSystem, WebGPUCoordinateSystem } from 'three';
import { describe, expect, it } from 'vitest';
import { type Camera, CrowdActor, HordeMovement, offsetPositions, type Point } from '../../src/index.js';
import { expectClose, expectRefusal, list, ORIGIN, run, settle } from './support.js';

/** As Babylon's Vector3: no own key is a coordinate. */
class GetterVector {
  _isDirty = true;
  constructor(
    private readonly _x: number,
    private readonly _y: number,
    private readonly _z: number,
  ) {}
  get x() {
    return this._x;
  }
  get y() {
    return this._y;
  }
  get z() {
    return this._z;
  }
}

describe.each(['y', 'z'] as const)('with %s up, a point whose coordinates are getters', (upAxis) => {
  function play(make: (x: number, y: number, z: number) => Point) {
    const point = (x: number, y: number) => (upAxis === 'y' ? make(x, 7, y) : make(x, y, 7));
    class Tower {
      get center() {
        return point(-300, 300);
      }
      get radius() {
        return 30;
      }
    }
    const crowd = new CrowdActor({}, { upAxis });
    crowd.addObstacle({ center: point(200, 300), radius: 50 });
    crowd.addObstacle({ points: [point(400, 400), point(500, 400), point(400, 500)] });
    crowd.addObstacle({ points: { length: 3, 0: point(700, 400), 1: point(800, 400), 2: point(700, 500) } });
    crowd.addObstacle(Object.assign(point(0, 600), { radius: 20 }));
    crowd.addObstacle(Object.assign(point(0, 800), { width: 50, height: 50 }));
    crowd.addObstacle(new Tower());
    crowd.spawnAgent(point(0, 0));
    crowd.spawnAgentGrid(point(50, 50), 2, 2, 40);
    crowd.spawnAgents([-200, 0, 0], crowd.defineKind({ movement: new HordeMovement() }));
    crowd.setPlayers([{ position: point(-500, 100) }]);
    crowd.setAgentsTarget([1, 2, 3], point(300, 100), { facing: point(0, 1) });
    crowd.setAgentTarget(4, point(100, -200));
    crowd.addAgentsImpulse([0], point(0, -100));
    run(crowd, 1);
    const inside = [point(200, 300), point(410, 410), point(710, 410), point(0, 600), point(9, 809), point(-300, 300)];
    expect(inside.map((place) => crowd.isBlocked(place))).toEqual(inside.map(() => true));
    return [
      crowd.hash(),
      crowd.isReachable(point(0, 0), point(0, -400), { withObstacle: { center: point(0, -400), radius: 99 } }),
      crowd.getAgentsInRadius(point(0, 0), 150),
      crowd.getNearestAgents(point(0, 0), 2),
      crowd.raycastAgents(point(0, 99), point(0, -99)),
      offsetPositions([1, 2, 3], point(4, 5)),
    ];
  }

  it('is taken by every call as a plain one is', () => {
    expect(play((x, y, z) => new GetterVector(x, y, z))).toEqual(play((x, y, z) => ({ x, y, z })));
  });
});

describe("a camera's depth", () => {
  const CONVENTIONS = [
    [undefined, WebGLCoordinateSystem, false],
    ['-1..1', WebGLCoordinateSystem, false],
    ['0..1', WebGPUCoordinateSystem, false],
    ['reversed', WebGPUCoordinateSystem, true],
  ] as const;
  const [width, height] = [800, 600];

  it.each(CONVENTIONS)('of %s leaves out who is behind it, and nobody who is far', (depth, system, isReversed) => {
    const crowd = new CrowdActor({}, { upAxis: 'y' });
    crowd.spawnAgents([-5000, -500, -20, 20, 500, 5000].flatMap((z) => [0, 0, z]));
    const eye = new OrthographicCamera();
    eye.position.y = 1;
    eye.updateMatrixWorld();
    for (const projection of [
      new Matrix4().makeOrthographic(-400, 400, 300, -300, 0, 1000, system, isReversed),
      new Matrix4().makePerspective(-1, 1, 1, -1, 1, 1000, system, isReversed),
    ]) {
      const camera = { viewProjection: projection.multiply(eye.matrixWorldInverse).elements, width, height, depth };
      expect(list(crowd.getAgentsInScreenRect(camera, ORIGIN, { x: width, y: height }))).toEqual([0, 1, 2]);
    }
  });

  it('must be a known name', () => {
    const camera = { viewProjection: new Matrix4().elements, width, height, depth: '1..0' } as unknown as Camera;
    expectRefusal(() => new CrowdActor().getAgentsInScreenRect(camera, ORIGIN, ORIGIN), /^camera.depth must be one of/);
  });
});

describe('a heading with y up', () => {
  it.each([
    ['x', 0, new Vector3(1, 0, 0)],
    ['z', Math.PI / 2, new Vector3(0, 0, 1)],
    ['-x', Math.PI, new Vector3(-1, 0, 0)],
    ['-z', -Math.PI / 2, new Vector3(0, 0, -1)],
  ] as const)("turns a three.js model that faces %s by the manual's rule", (forwardAxis, offset, nose) => {
    const crowd = new CrowdActor({}, { upAxis: 'y', forwardAxis });
    crowd.spawnAgent({ x: 0, y: 0, z: 0 });
    crowd.setAgentTarget(0, { x: -300, y: 0, z: 400 });
    settle(crowd);
    const model = new Object3D();
    model.position.fromArray(crowd.getAgentPositions());
    model.rotation.y = offset - crowd.getAgentHeadings()[0];
    model.updateMatrix();
    expectClose(nose.clone().applyEuler(model.rotation).toArray(), [-0.6, 0, 0.8], 0.1);
    expectClose(model.matrix.elements, crowd.getAgentTransforms());
  });
});
