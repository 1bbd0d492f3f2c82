import { describe, expect, it } from 'vitest';
import { WildlifeMovement, type MoveContext, type Player } from '../../src/index.js';
import {
  apart,
  block,
  DETAILS,
  mean,
  middleOf,
  nearestGaps,
  paceOf,
  quantile,
  run,
  spots,
  spreadOf,
  startCrowd,
  type Detail,
  type Spot,
} from './classRuns.js';

const SPEED = 250;

function startHerd(detail: Detail, movement = new WildlifeMovement()) {
  return startCrowd(detail, { movement, speed: SPEED, speedVariation: 0.1 }, block(-175, -140, 6, 5, 70));
}

const standingShare = (all: Spot[]) => mean(all.map((one) => Number(paceOf(one) < 0.05 * SPEED)));

describe('WildlifeMovement', () => {
  it.each(DETAILS)('grazes and wanders as one herd (%s)', (detail) => {
    const crowd = startHerd(detail);
    const frames: Spot[][] = [];
    run(crowd, 60, (all) => frames.push(all), 60);
    expect(Math.max(...frames.flatMap(spreadOf))).toBeLessThan(350);
    expect(quantile(frames.flatMap(nearestGaps), 0.05)).toBeGreaterThan(30);
    expect(mean(frames.map(standingShare))).toBeGreaterThan(0.4);
    expect(mean(frames.flat().map(paceOf))).toBeLessThan(0.15 * SPEED);
    expect(Math.max(...frames.map((all) => apart(middleOf(all), { x: 0, y: 0 })))).toBeGreaterThan(200);
  });

  it.each(DETAILS)('flees from a player, stays together, and calms down (%s)', (detail) => {
    const crowd = startHerd(detail);
    run(crowd, 5);
    const middle = middleOf(spots(crowd));
    const player = { x: middle.x + 300, y: middle.y };
    crowd.setPlayers([{ position: player }]);
    const frames: Spot[][] = [];
    run(crowd, 12, (all) => frames.push(all), 60);
    const distances = frames.map((all) => mean(all.map((one) => apart(one, player))));
    for (const second of [1, 2, 3]) expect(distances[second]).toBeGreaterThan(distances[second - 1]);
    // Those on the far side were out of the player's range, and run because the others do.
    expect(Math.min(...frames[0].map(paceOf))).toBeGreaterThan(0.4 * SPEED);
    expect(Math.min(...frames[11].map((one) => apart(one, player)))).toBeGreaterThan(400);
    expect(Math.max(...frames.flatMap(spreadOf))).toBeLessThan(400);
    expect(mean(frames.slice(7).flat().map(paceOf))).toBeLessThan(0.15 * SPEED);
  });

  it.each(DETAILS)('gathers again after a player has scattered it (%s)', (detail) => {
    const crowd = startHerd(detail);
    run(crowd, 15);
    crowd.setPlayers([{ position: middleOf(spots(crowd)) }]);
    run(crowd, 2);
    expect(Math.max(...spreadOf(spots(crowd)))).toBeGreaterThan(350);
    run(crowd, 30);
    expect(Math.max(...spreadOf(spots(crowd)))).toBeLessThan(350);
  });

  it.each(DETAILS)('never enters a wall, though chased round a pen (%s)', (detail) => {
    const crowd = startHerd(detail);
    const blocked = Uint8Array.from({ length: 900 }, (_, k) => Number(k % 30 === 22 && k > 300 && k < 600));
    crowd.addWallGrid({ cols: 30, rows: 30, blocked, origin: { x: -15, y: -15 } }, { border: true });
    let fastest = 0;
    run(crowd, 30, (all, time) => {
      crowd.setPlayers([{ position: { x: 450 * Math.cos(time / 2), y: 450 * Math.sin(time / 2) } }]);
      fastest = Math.max(fastest, ...all.map(paceOf));
      expect(all.filter(({ x, y }) => crowd.isBlocked({ x, y }) || Math.max(Math.abs(x), Math.abs(y)) > 600)).toEqual(
        [],
      );
    });
    expect(fastest).toBeGreaterThan(0.9 * SPEED);
  });

  it('takes as long to calm down as it is told, and fears whom a subclass says', () => {
    class Shy extends WildlifeMovement {
      protected override fears(m: MoveContext, player: Readonly<Player>) {
        return player.index === 1;
      }
    }
    const paceAfter = (movement: WildlifeMovement, players: object[]) => {
      const crowd = startHerd('far', movement);
      crowd.setPlayers(players.map((position: any) => ({ position })));
      run(crowd, 7);
      return mean(spots(crowd).map(paceOf)) / SPEED;
    };
    const [beside, away] = [
      { x: 300, y: 0 },
      { x: 9000, y: 0 },
    ];
    expect(paceAfter(new Shy({ calmSeconds: 30 }), [away, beside])).toBeGreaterThan(0.4);
    expect(paceAfter(new Shy({ calmSeconds: 1 }), [away, beside])).toBeLessThan(0.2);
    expect(paceAfter(new Shy({ calmSeconds: 30 }), [beside, away])).toBeLessThan(0.2);
  });
});
