import { describe, expect, it } from 'vitest';
import { castle } from '../../scenes/castle.js';
import { blockAround, bridgeScene, merge, quad, spaceBetween, spot } from '../../scenes/meshes.js';
import { HordeMovement } from '../../src/index.js';
import { RADIUS, Site, twoFloors } from './support.js';

describe.each<[string, { detailDistance?: number }]>([
  ['near', {}],
  ['far', { detailDistance: 0 }],
])('a %s horde', (_, config) => {
  function chase(mesh, start, position) {
    const site = new Site(mesh, config);
    site.group(blockAround(start, 4, 3), undefined, site.crowd.defineKind({ movement: new HordeMovement() }));
    site.crowd.setPlayers([{ position }]);
    return site;
  }

  /** Removes those who come near the player, and returns the places of the rest. */
  function stragglers(site: Site, player, seconds: number) {
    site.run(seconds, () => {
      site.crowd.removeAgents(site.places().flatMap((at, index) => (spaceBetween(at, player) < 1.5 ? [index] : [])));
    });
    return site.places();
  }

  it('takes the ramp to a player who stands over it', () => {
    const player = spot(0, 4, 0);
    expect(stragglers(chase(bridgeScene(), spot(0, 0, 0), player), player, 50)).toEqual([]);
  });

  it('takes the ramp down to a player under the bridge, and does not jump', () => {
    const player = spot(0, 0, 0);
    const site = chase(bridgeScene(), spot(0, 4, 0), player);
    expect(stragglers(site, player, 10)).toHaveLength(12);
    expect(stragglers(site, player, 40)).toEqual([]);
  });

  it('stays on its floor under a player out of reach, until a link leads there', () => {
    const player = spot(5, 4, 0);
    const site = chase(twoFloors(), spot(-5, 0, 0), player);
    site.run(6);
    for (const { y } of site.places()) expect(y).toBeCloseTo(0, 3);
    site.crowd.addLink({ from: spot(-2, 0, 3), to: spot(-1, 4, 3), seconds: 0.3 });
    expect(stragglers(site, player, 40)).toEqual([]);
  });

  it('crosses the castle to the top of its tower', () => {
    const { mesh, spots } = castle();
    expect(stragglers(chase(mesh, spots.outside, spots.towerTop), spots.towerTop, 90)).toEqual([]);
  });

  it("takes the castle's ladder where that is the shorter way", () => {
    const { mesh, spots, ladder } = castle();
    const site = chase(mesh, spots.underBridge, spots.westWalk);
    site.crowd.addLink({ ...ladder, seconds: 0.3 });
    expect(stragglers(site, spots.westWalk, 40)).toEqual([]);
    expect(site.events.agentsLinkEnded).toHaveLength(12);
  });

  it.each([
    [0.1, 3, 1 / 60],
    [0.1, 6, 0.1],
    [0.4, 6, 0.1],
    [0.4, 12, 1 / 60],
  ])('turns into an eroded passage %d wide, at speed %d and in ticks of %d', (width, speed, seconds) => {
    const mesh = merge([quad(0, 0, 10, 16), quad(10, 6, 16, 6 + width), quad(16, 0, 24, 16)]);
    const player = spot(22, 0, 14);
    const site = new Site(
      mesh,
      { ...config, speed, detailDistance: config.detailDistance ?? 50 },
      { erodedBy: RADIUS },
    );
    site.group([spot(9.4, 0, 15)], undefined, site.crowd.defineKind({ movement: new HordeMovement() }));
    site.crowd.setPlayers([{ position: player }]);
    for (let time = 0; time < 15; time += seconds) site.tick(seconds);
    expect(spaceBetween(site.place(0), player)).toBeLessThan(1.5);
  });

  it('chases the nearest point of the mesh when the player is off it', () => {
    expect(stragglers(chase(twoFloors(), spot(-5, 4, 0), spot(14, 5, 0)), spot(10, 4, 0), 15)).toEqual([]);
  });

  it('finds a player beyond the reach of a field', () => {
    const mesh = merge([quad(0, -2, 70, 2), quad(-4, -2, 0, 70), quad(0, 66, 70, 70)]);
    const player = spot(66, 0, 68);
    expect(stragglers(chase(mesh, spot(66, 0, 0), player), player, 90)).toEqual([]);
  });
});
