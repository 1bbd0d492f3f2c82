import type { Vector } from '../../../scenes/index.js';
import { getDebugDraw } from '../../debug/index.js';
import { CrowdActor, type Point } from '../../index.js';
import { DEMO_SCENES } from '../scenes/index.js';
import type { DemoScene, SceneRun } from '../scenes/types.js';
import { takeCensus } from '../ui/census.js';
import { ConfigPanel } from '../ui/configPanel.js';
import { byId } from '../ui/dom.js';
import { formatCount } from '../ui/format.js';
import type { Messages } from '../ui/messages.js';
import { SceneCard } from '../ui/sceneCard.js';
import { TimingCard } from '../ui/timingCard.js';
import { EVERY_HEIGHT } from '../view/floors.js';
import { colourByGroup, findGroups, flowOfSelection } from '../view/groups.js';
import { Stage } from '../view/stage.js';
import { readAddress, writeAddress } from './address.js';
import { CameraRig } from './cameraRig.js';
import { Commander } from './commander.js';
import { HeldControls } from './heldControls.js';
import { findJourney, type Journey } from './journey.js';
import { Pause } from './pause.js';

const CARD_REFRESH_MILLISECONDS = 400;
const PAN_PIXELS_PER_SECOND = 800;
/** Half the logical cores, which leaves room for drawing and is about the number of real ones. */
const THREADS = Math.min(Math.max(navigator.hardwareConcurrency >> 1, 2), navigator.hardwareConcurrency || 1, 8);

interface Playing {
  scene: DemoScene;
  run: SceneRun;
  crowd: CrowdActor;
  commander: Commander;
  pause: Pause;
  /** What the page's address holds while this scene plays. */
  address: URLSearchParams;
  threads: number;
}

/** Runs one scene at a time: ticks its crowd, draws it and keeps the cards current. */
export class Demo {
  readonly stage = new Stage(byId('stage'), () => this.resetView());
  readonly panel = new ConfigPanel(byId('panel'), (key) => this.settingChanged(key));
  readonly held = new HeldControls();
  /** Called when a scene has opened, and when the cards are refreshed. */
  readonly listeners: Record<'open' | 'refresh', (() => void)[]> = { open: [], refresh: [] };
  playing: Playing;
  /** Ticks for each frame. */
  fastForward = 1;
  frameCount = 0;

  private readonly camera = new CameraRig(this.stage);
  private readonly sceneCard = new SceneCard(DEMO_SCENES, (scene) => this.open(scene));
  private readonly timingCard = new TimingCard();
  private wallsAreStale = true;
  private overlaysAreComplete = true;
  private lastFrameTime?: number;
  private lastRefresh = { time: 0, frameCount: 0 };

  constructor(
    firstScene: DemoScene,
    readonly messages: Messages,
  ) {
    this.playing = this.setUp(firstScene, readAddress());
    writeAddress(this.playing.address);
    this.present();
    requestAnimationFrame(this.frame);
  }

  get paused(): boolean {
    return this.playing.pause.isOn;
  }

  set paused(paused: boolean) {
    this.playing.pause.isOn = paused;
  }

  /** If the scene's set-up throws, the one that was playing goes on. */
  open(scene: DemoScene, address = new URLSearchParams()): void {
    const next = this.setUp(scene, address);
    this.playing.crowd.dispose();
    this.playing = next;
    this.fastForward = 1;
    this.messages.clear();
    writeAddress(address, true);
    for (const listener of this.listeners.open) listener();
    this.present();
  }

  /** After Back or Forward, when the address has changed already. */
  openFromHistory(scene: DemoScene): void {
    const address = readAddress();
    address.set('scene', scene.id);
    writeAddress(address);
    this.open(scene, address);
  }

  restart(): void {
    this.open(this.playing.scene, this.playing.address);
  }

  resetView(): void {
    this.camera.reset(this.playing.run);
  }

  /** The point of the level that a pixel means. Among floors, that is the nearest point of the picked one. */
  pointAt(pixel: Vector): Point {
    const point = this.stage.toWorld(pixel);
    return this.playing.run.floors?.nearest(point) ?? point;
  }

  /** Leaves out the agents that are not on the picked floor. */
  withinReach(indices: Int32Array): Int32Array {
    const { crowd, run } = this.playing;
    if (!run.floors || indices.length === 0) return indices;
    const positions = crowd.getAgentPositions(indices);
    return indices.filter((_, at) => run.floors!.compare(positions[3 * at + 2]) === 0);
  }

  wallsChanged(): void {
    this.wallsAreStale = true;
  }

  /** Happens a few times a second. Call it to show the effect of a control at once. */
  refreshCards(): void {
    const { scene, crowd, run, commander, threads } = this.playing;
    const census = takeCensus(crowd);
    commander.refreshMarkers();
    this.timingCard.showCounts(crowd.getStats(), census, commander.selected.length, threads);
    this.panel.showNotes({ scene, run, census, config: crowd.getEffectiveConfig() });
    const { drawn } = this.stage.agents;
    const journey = this.findJourney();
    const status = [
      this.paused && 'Paused',
      this.fastForward > 1 && `${this.fastForward}× speed`,
      run.status?.(),
      run.floors?.describe(crowd.getAgentPositions()),
      journey && `Arrives in about ${Math.ceil(journey.seconds)} s by the white path`,
      census.holding > 0 && `${formatCount(census.holding)} holding`,
      census.waiting > 0 && `${formatCount(census.waiting)} waiting for a way to open`,
      this.stage.agents.isCulling && `${formatCount(drawn)} drawn`,
      !this.overlaysAreComplete && 'Zoom in to see all of the overlays',
    ];
    this.sceneCard.showStatus(status.filter(Boolean).join(' · '), run.progress?.());
    for (const listener of this.listeners.refresh) listener();
  }

  private findJourney(): Journey | undefined {
    const { crowd, run, commander } = this.playing;
    return run.showsJourney ? findJourney(crowd, commander.selected) : undefined;
  }

  private setUp(scene: DemoScene, address: URLSearchParams): Playing {
    const crowd = new CrowdActor();
    const commander = new Commander(crowd);
    if (DEMO_SCENES.includes(scene)) address.set('scene', scene.id);
    try {
      const run = scene.setUp({
        crowd,
        commanded: commander.commanded,
        takeBackCommand: () => commander.giveUpCommand(),
        steering: () => this.held.steering,
        notify: (text) => this.messages.notify(text),
        wallsChanged: () => this.wallsChanged(),
        restart: () => this.restart(),
        recall: (name) => address.get(name),
        remember(name, value) {
          address.set(name, value);
          writeAddress(address);
        },
      });
      commander.orderOptions = run.orderOptions;
      const playing = { scene, run, crowd, commander, pause: new Pause(crowd), address, threads: 1 };
      void crowd.useThreads(THREADS).then((threads) => (playing.threads = threads));
      return playing;
    } catch (error) {
      crowd.dispose();
      throw error;
    }
  }

  private present(): void {
    const { scene, run, crowd } = this.playing;
    this.sceneCard.show(scene, run);
    this.timingCard.clear();
    this.panel.bind(crowd);
    this.stage.terrain.setTerrain(run.terrain);
    this.stage.walkable.setFloors(run.floors);
    this.stage.agents.isCulling = false;
    this.overlaysAreComplete = true;
    // First, since the view is fitted into the room that the cards leave.
    this.refreshCards();
    this.resetView();
    this.wallsChanged();
    this.lastFrameTime = undefined;
  }

  private settingChanged(key: string): void {
    if (key.includes('Wall') || key.startsWith('wall')) this.wallsChanged();
    if (key === 'autoTick') this.playing.pause.autoTickChanged();
    this.refreshCards();
  }

  private readonly frame = (time: number): void => {
    requestAnimationFrame(this.frame);
    const dt = Math.max(0, time - (this.lastFrameTime ?? time)) / 1000;
    this.lastFrameTime = time;
    if (!this.paused) this.simulate(dt);
    const { x, y } = this.held.panning;
    this.stage.panBy(x * PAN_PIXELS_PER_SECOND * dt, y * PAN_PIXELS_PER_SECOND * dt);
    this.camera.follow(this.playing.run, dt);
    this.draw();
    this.frameCount++;
    const sinceRefresh = time - this.lastRefresh.time;
    if (sinceRefresh < CARD_REFRESH_MILLISECONDS) return;
    this.timingCard.showTimes((1000 * (this.frameCount - this.lastRefresh.frameCount)) / sinceRefresh);
    this.lastRefresh = { time, frameCount: this.frameCount };
    this.refreshCards();
  };

  private simulate(dt: number): void {
    const { crowd, run } = this.playing;
    try {
      for (let tick = 0; tick < this.fastForward; tick++) {
        run.update?.(Math.min(dt, crowd.config.maxDeltaSeconds));
        if (tick > 0 || !crowd.config.autoTick) crowd.simTick(dt);
        this.timingCard.record(crowd.getStats());
      }
    } catch (error) {
      // So that it is reported once, and not on every frame.
      this.paused = true;
      throw error;
    }
  }

  private draw(): void {
    const { stage } = this;
    const { view, zoom } = stage;
    const { crowd, run, commander } = this.playing;
    const { wallTileSize } = crowd.getEffectiveConfig();
    if (this.wallsAreStale) {
      this.wallsAreStale = false;
      stage.walls.setTiles(crowd.getWallTiles());
      stage.landmarks.show(run.hasLandmarks ? crowd : undefined);
      run.onWallsChanged?.();
    }
    stage.floor.update(view, wallTileSize, zoom);
    stage.walls.update(wallTileSize, zoom);
    const band = run.floors?.band ?? EVERY_HEIGHT;
    stage.walkable.update(band);
    const { selected } = commander;
    stage.agents.update(crowd, selected, view, zoom, band);
    const shapes = getDebugDraw(crowd);
    const groups = findGroups(shapes.lines, crowd);
    colourByGroup(shapes.lines, groups);
    stage.flow.update(flowOfSelection(shapes.lines, crowd, selected), groups, view, zoom);
    this.overlaysAreComplete = stage.overlays.update(shapes, view);
    run.draw?.(stage.props.clear(), 1 / zoom);
    stage.props.visible = run.draw !== undefined;
    commander.markers.path = this.findJourney()?.corners ?? [];
    commander.markers.draw(stage.markers.clear(), 1 / zoom);
    stage.render();
  }
}
