import { OrderState, type CrowdActor, type Point, type RouteOptions } from '../../src/index.js';
import { distanceToMesh } from '../meshDistance.js';
import { spaceBetween, spot, type Spot } from '../meshes.js';
import type { Stage } from './stage.js';
import { FLY_HEIGHT, GATED_TEAM, MANUAL_TAG, MESHES, type Deed } from './story.js';

/** How far off the mesh an agent may be, for rounding. */
const MESH_TOLERANCE = 1;
/** The default `stepHeight`. No slope of a story's mesh is steeper than one in one. */
const STEP_HEIGHT = 50;
/** The top speed of a story's fastest agent in its fastest area, and what a push may add to one tick's move. */
const FASTEST = 800;
const JUMP = 35;
/** A tick's move is tried for walls at this spacing, which is less than the thinnest. */
const PROBE_SPACING = 4;
const ROUNDINGS = [0, -0.1, 0.1].flatMap((dx) => [0, -0.1, 0.1].map((dy) => [dx, dy]));
/** A horde agent has arrived when the gap between it and the player is this small. */
const HORDE_GAP = 15;

/** How far a crowd may spread from its goal, as a multiple of the radius of one disc with the area of all. */
const SPREAD = 4;
/** The seconds that an agent has to come to a halt after it is held or paused. */
const BRAKING_SECONDS = 2;

/** A broken invariant. `rule` is the same for all failures of a kind. */
export class Breach extends Error {
  constructor(
    readonly rule: string,
    detail: string,
  ) {
    super(detail);
  }
}

/** What is known of one living agent from the calls made and the events heard. */
interface Account {
  name: number;
  isHorde: boolean;
  flies: boolean;
  team: number;
  /** Orders given, less the events that end one. */
  owed: number;
  /** It may patrol, wait for a way, or be under direct control. */
  isOpenEnded: boolean;
  /** If it may be following, the furthest from its target that it was asked to stand. */
  followsAt?: number;
  /** The seconds for which it has been held or paused, and off any link. */
  pinnedFor: number;
  isHeld: boolean;
  isPaused: boolean;
  /** Where its last order must end, give or take `slack` and the room that others take, if that is known. */
  goal?: { point: Point; slack: number };
  /** Where it was after the last tick, unless it may since have been moved by other means than walking. */
  last?: Spot;
}

const describe = ({ x, y, z = 0 }: Point): string => `(${[x, y, z].map((value) => value.toFixed(1)).join(', ')})`;

/** Watches a stage through the public API, and throws a `Breach` when an invariant fails. */
export class Referee {
  private readonly crowd: CrowdActor;
  private readonly accounts = new Map<number, Account>();
  private readonly offMesh?: (point: Spot) => number;
  private player?: Spot;
  private blocks = false;

  constructor(private readonly stage: Stage) {
    this.crowd = stage.crowd;
    const { mesh } = stage.story;
    if (mesh) {
      const [distance, units] = [distanceToMesh(MESHES[mesh.name]()), mesh.unitsPerMetre];
      this.offMesh = ({ x, y, z }) => units * distance(spot(x / units, z / units, y / units));
    }
    const listen = (name: Parameters<CrowdActor['on']>[0], hear: (account: Account, index: number) => void): unknown =>
      this.crowd.on(name, (indices) => indices.forEach((index) => hear(this.accountOf(index), index)));
    listen('agentsRemoved', (_, index) => this.accounts.delete(this.crowd.getAgentId(index)));
    listen('agentsGoalMoved', (account) => (account.goal = undefined));
    listen('agentsLinkEnded', (account) => (account.last = undefined));
    listen('agentsOrdersCanceled', (account, index) => this.endOrder(account, index));
    listen('agentsReachedGoal', (account, index) => {
      this.endOrder(account, index);
      if (account.owed === 0) this.checkArrival(account, index);
    });
  }

  /** Takes note of a deed that has just been done to these agents. */
  note(deed: Deed, indices: number[]): void {
    if (deed.call === 'spawn') {
      const account = {
        name: deed.name,
        isHorde: !!deed.isHorde,
        flies: !!deed.flies,
        team: deed.team ?? 0,
        owed: 0,
        pinnedFor: 0,
      };
      const id = this.crowd.getAgentId(this.stage.indexOf(deed.name));
      this.accounts.set(id, { ...account, isOpenEnded: false, isHeld: false, isPaused: false });
    } else if (deed.call === 'setPlayers') {
      const position = deed.args[0].at(0)?.position;
      this.player = position && spot(position.x, position.y, position.z ?? 0);
    } else if (deed.call === 'setTeamRule') this.blocks = deed.args[2] === 'block';
    else if (deed.call === 'addObstacle' || deed.call === 'addWallTile') {
      for (const account of this.accounts.values()) account.last = undefined;
    }
    if (indices.length === 0) return;
    const groupLength = 2 * indices.length * Math.max(...this.crowd.getAgentRadii(indices));
    for (const index of indices) noteCommand(this.accountOf(index), deed, groupLength);
  }

  /** The deeds after which everybody must come to rest. Only followers keep an order that has no end. */
  ending(): Deed[] {
    return [
      { call: 'stopAgents', who: this.namesOf(({ isOpenEnded }) => isOpenEnded), args: [] },
      { call: 'setAgentsHold', who: this.namesOf(({ isHeld }) => isHeld), args: [false] },
      { call: 'setAgentsPaused', who: this.namesOf(({ isPaused }) => isPaused), args: [false] },
      ...(this.blocks ? [{ call: 'setTeamRule', args: [0, 1, 'yield'] } satisfies Deed] : []),
    ];
  }

  /** Two who follow each other at different distances would never rest, so a follower's target may not follow. */
  followedFollowers(): number[] {
    const targets = this.crowd.getAgentFollowTargets();
    const isFollowed = (index: number): boolean => targets.includes(this.crowd.getAgentEntity(index));
    const isFollowing = (index: number): boolean => targets[index] >= 0;
    return this.namesOf(({ name }) => [isFollowing, isFollowed].every((test) => test(this.stage.indexOf(name))));
  }

  followers(): number[] {
    return this.namesOf(({ followsAt }) => followsAt !== undefined);
  }

  /** Why a follower has not caught up with its target yet, if one has not. */
  laggingFollower(): Breach | undefined {
    const { crowd } = this;
    for (const [index, entity] of crowd.getAgentFollowTargets().entries()) {
      const target = entity < 0 ? undefined : this.placeOf(crowd.getEntityIndex(entity));
      if (target && this.isFarFrom(index, target, this.accountOf(index).followsAt ?? 0))
        return new Breach('follower never comes', `${this.report(index)}; its target is at ${describe(target)}`);
    }
    return undefined;
  }

  /** Checks that nobody rests with much of its body in a wall. */
  checkRoom(): void {
    this.crowd.getAgentRadii().forEach((radius, index) => {
      const [place, { flies, team }] = [this.placeOf(index), this.accountOf(index)];
      const free = this.stage.turn(this.crowd.getNearestWalkable(this.stage.turn(place), { radius: radius / 2, team }));
      if (!flies && spaceBetween(place, free) > MESH_TOLERANCE)
        throw new Breach('rests half in a wall', this.report(index));
    });
  }

  /** Horde agents are removed on reaching the player, so that they do not keep the others from it. */
  arrivedHorde(): Deed {
    const { player, stage, crowd } = this;
    const reach = 2 * crowd.config.radius + HORDE_GAP;
    const hasArrived = ({ isHorde, name }: Account): boolean =>
      isHorde && !!player && spaceBetween(this.placeOf(stage.indexOf(name)), player) < reach;
    return { call: 'removeAgents', who: this.namesOf(hasArrived), args: [] };
  }

  /** The game's part in a manual link. */
  finishedClimbs(): Deed {
    const links = this.crowd.getAgentLinks();
    return {
      call: 'finishLink',
      who: this.namesOf(({ name }) => links[this.stage.indexOf(name)] === MANUAL_TAG),
      args: [],
    };
  }

  /** Checks where everybody is after a tick. */
  checkPlaces(): void {
    const { crowd } = this;
    const { dt } = this.stage.story;
    const [ids, links, velocities] = [crowd.getAgentsIds(), crowd.getAgentLinks(), crowd.getAgentVelocities()];
    if (!velocities.every(Number.isFinite)) throw new Breach('not finite', 'a velocity is not finite');
    this.stage.spotsOf(crowd.getAgentPositions()).forEach((place, index) => {
      const account = this.accounts.get(ids[index])!;
      if (!Number.isFinite(place.x + place.y + place.z)) throw new Breach('not finite', this.report(index));
      // A flyer climbs even while it holds.
      if (account.flies) place.z = 0;
      const { last } = account;
      account.last = links[index] < 0 ? place : undefined;
      account.pinnedFor = account.last && last && (account.isHeld || account.isPaused) ? account.pinnedFor + dt : 0;
      if (!account.last || (last && spaceBetween(last, place) === 0)) return;
      if (!account.flies && this.offMesh && this.offMesh(place) > MESH_TOLERANCE)
        throw new Breach('off the mesh', this.report(index));
      if (this.isInWall(index, place)) throw new Breach('in a wall', this.report(index));
      if (account.pinnedFor > BRAKING_SECONDS) throw new Breach('moves while held or paused', this.report(index));
      if (last) this.checkMove(index, last, place);
    });
  }

  /** Why the story is not over yet, if it is not. */
  unfinished(): Breach | undefined {
    const { crowd, player } = this;
    const states = crowd.getAgentOrderStates();
    for (let index = 0; index < states.length; index++) {
      const { owed, isHorde, team } = this.accountOf(index);
      const isBusy = states[index] !== OrderState.idle && !crowd.getAgentSettled([index])[0];
      if (owed > 0) return new Breach(isBusy ? 'never arrives' : 'order ends in no event', this.report(index));
      if (isBusy) return new Breach('busy without an order', this.report(index));
      if (isHorde && player && this.stage.canHordeReach(this.placeOf(index), player, team))
        return new Breach('horde never arrives', `${this.report(index)}; the player is at ${describe(player)}`);
    }
    return undefined;
  }

  report(index: number): string {
    const { crowd } = this;
    const state = Object.entries(OrderState).find(([, value]) => value === crowd.getAgentOrderStates([index])[0]);
    const [slot] = this.stage.spotsOf(crowd.getAgentTargets([index]));
    const [velocity] = this.stage.spotsOf(crowd.getAgentVelocities([index]));
    const where = `at ${describe(this.placeOf(index))} with velocity ${describe(velocity)}`;
    return `agent ${index} is ${state?.[0]} ${where} and slot ${describe(slot)}`;
  }

  /** An agent on an eroded mesh may stand on its very edge, where rounding decides what `isBlocked` says. */
  private isInWall(index: number, { x, y, z }: Spot): boolean {
    return ROUNDINGS.every(([dx, dy]) => {
      const point = this.stage.turn({ x: x + dx, y: y + dy, z });
      if (!this.crowd.isBlocked(point)) return false;
      const { flies, team } = this.accountOf(index);
      // `isBlocked` takes a gate for a wall.
      return (
        !flies && (team !== GATED_TEAM || this.crowd.raycastWalls(point, point, { radius: 0, team }) !== undefined)
      );
    });
  }

  private findPath(index: number, from: Point, to: Point, options: RouteOptions): ReturnType<CrowdActor['findPath']> {
    const { flies, team } = this.accountOf(index);
    return this.crowd.findPath(this.stage.turn(from), this.stage.turn(to), {
      ...options,
      team,
      profile: flies ? 0 : -1,
    });
  }

  private checkMove(index: number, from: Spot, to: Spot): void {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const detail = (): string => `${this.report(index)}, and was at ${describe(from)}`;
    if (Math.abs(to.z - from.z) > STEP_HEIGHT + length) throw new Breach('changes floor', detail());
    if (length > JUMP + FASTEST * this.stage.story.dt) throw new Breach('jumps', detail());
    for (let along = PROBE_SPACING; along < length; along += PROBE_SPACING) {
      const mix = (axis: keyof Spot): number => from[axis] + ((to[axis] - from[axis]) * along) / length;
      if (!this.isInWall(index, spot(mix('x'), mix('y'), mix('z')))) continue;
      // The straight line may cut a corner that the agent walked round within the tick.
      const way = this.findPath(index, from, to, { radius: 1 });
      if (!way.reached || way.length > 2 * length + 20) throw new Breach('through a wall', detail());
      return;
    }
  }

  private endOrder(account: Account, index: number): void {
    if (--account.owed < 0) throw new Breach('order ends twice', this.report(index));
  }

  private checkArrival({ goal }: Account, index: number): void {
    if (goal && this.isFarFrom(index, goal.point, goal.slack))
      throw new Breach('arrives far off', `${this.report(index)}, but was sent to ${describe(goal.point)}`);
  }

  /** Whether an agent could walk to a point, and is further from it than the whole crowd would need to stand round it. */
  private isFarFrom(index: number, point: Point, slack: number): boolean {
    const radii = this.crowd.getAgentRadii();
    const place = this.placeOf(index);
    const allowed = slack + SPREAD * Math.hypot(...radii) + 60;
    // A flyer's ground is whatever floor it has come to be over.
    const z = this.accountOf(index).flies ? place.z : (point.z ?? 0);
    if (spaceBetween(place, spot(point.x, point.y, z)) <= allowed) return false;
    return this.findPath(index, place, point, { radius: Math.max(...radii) }).reached;
  }

  private accountOf(index: number): Account {
    return this.accounts.get(this.crowd.getAgentId(index))!;
  }

  /** For a flyer, the ground under it. */
  private placeOf(index: number): Spot {
    const [{ x, y, z }] = this.stage.spotsOf(this.crowd.getAgentPositions([index]));
    return spot(x, y, this.accountOf(index).flies ? z - FLY_HEIGHT : z);
  }

  private namesOf(test: (account: Account) => boolean): number[] {
    return [...this.accounts.values()].filter(test).map(({ name }) => name);
  }
}

function noteCommand(account: Account, deed: Deed, groupLength: number): void {
  const order = (options: { queue?: boolean; interrupt?: unknown } = {}, isOpenEnded: boolean): void => {
    account.owed++;
    if (!options.queue && !options.interrupt) Object.assign(account, { isOpenEnded: false, followsAt: undefined });
    account.isOpenEnded ||= isOpenEnded;
    account.isHeld = false;
    account.goal = undefined;
  };
  if (deed.call === 'setAgentsTarget') {
    const [point, options = {}] = deed.args;
    order(options, options.onUnreachable === 'wait');
    // A formation kept as it stands can be of any size, and an interrupting order is not the last to end.
    if (!options.interrupt && options.shape !== 'current')
      account.goal = {
        point,
        slack: (options.arriveRadius ?? 0) + (typeof options.shape === 'object' ? groupLength : 0),
      };
  } else if (deed.call === 'setAgentsApproach') order(deed.args[1], false);
  else if (deed.call === 'setAgentsPatrol') order(deed.args[1], true);
  else if (deed.call === 'follow') {
    order(deed.options, false);
    account.followsAt = Math.max(account.followsAt ?? 0, deed.options.distance ?? deed.options.range ?? 0);
  } else if (deed.call === 'setAgentsMoveVelocity') Object.assign(account, { isOpenEnded: true, isHeld: false });
  else if (deed.call === 'setAgentsHold') account.isHeld = deed.args[0];
  else if (deed.call === 'setAgentsPaused') account.isPaused = deed.args[0];
}
