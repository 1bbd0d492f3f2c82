import { CrowdActor, HordeMovement, type Point } from '../../src/index.js';
import { spotsOf, type Spot } from '../meshes.js';
import { FLY_HEIGHT, storyMesh, type Deed, type Story } from './story.js';

/** The obstacles that fence in a level without a mesh. They are added first, and never taken away. */
const FENCE_PIECES = 4;

function asCode(value: unknown): string {
  return JSON.stringify(value)
    .replace(/"(\w+)":/g, '$1: ')
    .replaceAll(',', ', ')
    .replaceAll('"', "'");
}

/** A crowd on which a story is played, and the calls made on it so far as lines of code. */
export class Stage {
  private idleTicks = 0;
  /** For each link that stands, in the order of its remover: whether it is manual. */
  private readonly areManual: boolean[] = [];

  private constructor(
    readonly story: Story,
    readonly crowd: CrowdActor,
    /** The id of each agent, by its name in the story. */
    readonly ids: Map<number, number>,
    private readonly lines: string[],
  ) {}

  static open(story: Story): Stage {
    const { config, dt, mesh } = story;
    const upAxis = story.isYUp ? 'y' : 'z';
    const crowd = new CrowdActor(config, { upAxis });
    const lines = [
      `const crowd = new CrowdActor(${asCode(config)}, { upAxis: '${upAxis}' });`,
      `const run = (ticks) => { while (ticks--) crowd.simTick(1 / ${Math.round(1 / dt)}); };`,
    ];
    if (mesh) {
      const { name, unitsPerMetre, erodedBy } = mesh;
      crowd.setWalkableMesh(storyMesh(name, unitsPerMetre, upAxis), { erodedBy });
      lines.push(
        `crowd.setWalkableMesh(storyMesh('${name}', ${unitsPerMetre}, '${upAxis}'), { erodedBy: ${erodedBy} });`,
      );
    }
    if (story.actions.some((action) => action.call === 'spawn' && action.isHorde)) {
      crowd.defineKind({ name: 'horde', movement: new HordeMovement() });
      lines.push(`crowd.defineKind({ name: 'horde', movement: new HordeMovement() });`);
    }
    const stage = new Stage(story, crowd, new Map(), lines);
    if (story.actions.some((action) => action.call === 'spawn' && action.flies))
      stage.call('defineProfile', { flyHeight: FLY_HEIGHT });
    return stage;
  }

  /** A second stage, restored from a save of this one. */
  copy(): Stage {
    this.write('const copy = CrowdActor.restore(crowd.save()); // It gets the same calls from here on.');
    return new Stage(this.story, this.restored(), new Map(this.ids), []);
  }

  /** A horde takes no manual link, but `isReachable` does, so that is asked of a copy without them. */
  canHordeReach(from: Spot, to: Spot, team: number): boolean {
    const reaches = (crowd: CrowdActor): boolean => crowd.isReachable(this.turn(from), this.turn(to), { team });
    if (!this.areManual.includes(true)) return reaches(this.crowd);
    const copy = this.restored();
    copy.getLinkRemovers().forEach((remove, k) => this.areManual[k] && remove());
    const answer = reaches(copy);
    copy.dispose();
    return answer;
  }

  script(): string {
    return [...this.lines, ...(this.idleTicks > 0 ? [`run(${this.idleTicks});`] : [])].join('\n');
  }

  tick(): void {
    this.idleTicks++;
    this.crowd.simTick(this.story.dt);
  }

  /** Takes a point from the story's axes to the crowd's, or back. */
  turn({ x, y, z = 0 }: Point): Spot {
    return this.story.isYUp ? { x, y: z, z: y } : { x, y, z };
  }

  /** The crowd's triples, in the story's axes. */
  spotsOf(triples: ArrayLike<number>): Spot[] {
    return spotsOf(triples).map((point) => this.turn(point));
  }

  /** -1 for an agent that is gone, or was cut from the story. */
  indexOf(name: number): number {
    const id = this.ids.get(name);
    return id === undefined ? -1 : this.crowd.getAgentIndex(id);
  }

  /** Returns the indices of the agents that the deed was done to. */
  perform(deed: Deed): number[] {
    if (deed.call === 'spawn') this.spawn(deed);
    else if (deed.call === 'takeAway') this.takeAway(deed);
    else if ('who' in deed) return this.command(deed);
    else this.call(deed.call, ...deed.args);
    if (deed.call === 'addLink') this.areManual.push(!!deed.args[0].manual);
    return [];
  }

  private restored(): CrowdActor {
    const hasHorde = this.story.actions.some((action) => action.call === 'spawn' && action.isHorde);
    return CrowdActor.restore(this.crowd.save(), hasHorde ? { movements: { horde: new HordeMovement() } } : {});
  }

  private spawn({ name, place, radius, speed, team, isHorde, flies }: Deed & { call: 'spawn' }): void {
    const free = this.crowd.getNearestWalkable(this.turn(place), { radius });
    const xyz = [free.x, free.y, free.z].map((value) => Math.round(10 * value) / 10);
    const [id] = this.call('spawnAgents', xyz, ...(isHorde ? [0] : [])) as Int32Array;
    this.ids.set(name, id);
    const indices = [this.indexOf(name)];
    if (radius) this.call('setAgentsRadius', indices, radius);
    if (speed) this.call('setAgentsSpeed', indices, speed);
    if (team) this.call('setAgentsTeam', indices, team);
    if (flies) this.call('setAgentsProfile', indices, 0);
  }

  private takeAway({ list, nth }: Deed & { call: 'takeAway' }): void {
    const place = nth + (list === 'getObstacleRemovers' && !this.story.mesh ? FENCE_PIECES : 0);
    const remove = this.crowd[list]().at(place);
    if (remove) this.write(`crowd.${list}()[${place}]();`);
    if (list === 'getLinkRemovers') this.areManual.splice(nth, 1);
    remove?.();
  }

  private command(deed: Extract<Deed, { who: number[] }>): number[] {
    const all = deed.who.map((name) => this.indexOf(name));
    const indices = all.filter((index) => index >= 0);
    if (indices.length === 0) return [];
    if (deed.call === 'follow') {
      const target = this.indexOf(deed.target);
      if (target < 0) return [];
      const options = asCode({ entity: 0, ...deed.options }).replace('0', `crowd.getAgentEntity(${target})`);
      this.write(`crowd.setAgentsFollow(${asCode(indices)}, ${options});`);
      this.crowd.setAgentsFollow(indices, { entity: this.crowd.getAgentEntity(target), ...deed.options });
    } else if (deed.call === 'setAgentsTarget' || deed.call === 'setAgentsPatrol') {
      const options = { ...deed.args[1] };
      // Offsets run parallel to the agents, so those of the missing ones are left out.
      if (typeof options.shape === 'object' && 'offsets' in options.shape)
        options.shape = { offsets: Array.from(options.shape.offsets).filter((_, k) => all[k >> 1] >= 0) };
      this.call(deed.call, indices, deed.args[0], options);
    } else this.call(deed.call, indices, ...deed.args);
    return indices;
  }

  private call(method: keyof CrowdActor, ...given: unknown[]): unknown {
    const args = given.map((value) => this.turnAll(value));
    this.write(`crowd.${method}(${args.map(asCode).join(', ')});`);
    return (this.crowd[method] as (...args: unknown[]) => unknown).apply(this.crowd, args);
  }

  /** Turns every point within an argument. Shapes have no `z`, and stay on the ground plane. */
  private turnAll(value: unknown): unknown {
    if (Array.isArray(value)) return value.map((item) => this.turnAll(item));
    if (typeof value !== 'object' || value === null) return value;
    if ('z' in value) return this.turn(value as Spot);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.turnAll(item)]));
  }

  private write(line: string): void {
    if (this.idleTicks > 0) this.lines.push(`run(${this.idleTicks});`);
    this.idleTicks = 0;
    this.lines.push(line);
  }
}
