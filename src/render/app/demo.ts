import { getDebugDraw } from '../../debug/index.js';
import { CrowdActor } from '../../index.js';
import { Commander } from './commander.js';
import { DEMO_SCENES } from '../scenes/index.js';
import type { DemoScene, SceneRun } from '../scenes/types.js';
import { ConfigPanel } from '../ui/configPanel.js';
import { byId } from '../ui/dom.js';
import type { Messages } from '../ui/messages.js';
import { SceneCard } from '../ui/sceneCard.js';
import { TimingCard } from '../ui/timingCard.js';
import { Stage } from '../view/stage.js';

const CARD_REFRESH_MILLISECONDS = 400;
const PAN_PIXELS_PER_SECOND = 800;
/** Half the logical cores, which leaves room for drawing and is about the number of real ones. */
const THREADS = Math.min(Math.max(navigator.hardwareConcurrency >> 1, 2), navigator.hardwareConcurrency || 1, 8);

interface Playing {
  scene: DemoScene;
  run: SceneRun;
  crowd: CrowdActor;
  commander: Commander;
  threads: number;
}

/** Runs one scene at a time: ticks its crowd, draws it and keeps the cards current. */
export class Demo {
  readonly stage = new Stage(byId('stage'));
  readonly panel = new ConfigPanel(byId('panel'), (key) => key.startsWith('wall') && this.wallsChanged());
  /** By `KeyboardEvent.code`. */
  readonly keysDown = new Set<string>();
  playing: Playing;
  paused = false;
  /** Ticks for each frame. */
  fastForward = 1;
  frameCount = 0;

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
    this.playing = this.setUp(firstScene);
    this.present();
    requestAnimationFrame(this.frame);
  }

  /** If the scene's set-up throws, the one that was playing goes on. */
  open(scene: DemoScene): void {
    const next = this.setUp(scene);
    this.playing.crowd.dispose();
    this.playing = next;
    this.paused = false;
    this.messages.clearError();
    this.present();
  }

  wallsChanged(): void {
    this.wallsAreStale = true;
  }

  private setUp(scene: DemoScene): Playing {
    const crowd = new CrowdActor();
    const commander = new Commander(crowd);
    try {
      const run = scene.setUp({
        crowd,
        commanded: commander.commanded,
        isKeyDown: (code) => this.keysDown.has(code),
        notify: (text) => this.messages.notify(text),
        wallsChanged: () => this.wallsChanged(),
      });
      const playing = { scene, run, crowd, commander, threads: 1 };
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
    this.panel.bind(crowd);
    this.stage.terrain.setTerrain(run.terrain);
    this.stage.frame(run.view);
    this.wallsChanged();
    this.lastFrameTime = undefined;
  }

  private readonly frame = (time: number): void => {
    requestAnimationFrame(this.frame);
    const dt = Math.max(0, time - (this.lastFrameTime ?? time)) / 1000;
    this.lastFrameTime = time;
    if (!this.paused) this.simulate(dt);
    this.moveCamera(dt);
    this.draw();
    this.frameCount++;
    if (time - this.lastRefresh.time >= CARD_REFRESH_MILLISECONDS) this.refreshCards(time);
  };

  private simulate(dt: number): void {
    const { crowd, run } = this.playing;
    // Stays paused if a tick throws, so that the error is reported once and not on every frame.
    this.paused = true;
    for (let tick = 0; tick < this.fastForward; tick++) {
      run.update?.(Math.min(dt, crowd.config.maxDeltaSeconds));
      if (!crowd.config.autoTick) crowd.simTick(dt);
      this.timingCard.record(crowd.getStats());
    }
    this.paused = false;
  }

  private moveCamera(dt: number): void {
    const focus = this.playing.run.follow?.();
    if (focus) return void this.stage.viewport.moveCenter(focus.x, focus.y);
    const step = (forward: string, back: string): number =>
      (Number(this.keysDown.has(forward)) - Number(this.keysDown.has(back))) * PAN_PIXELS_PER_SECOND * dt;
    this.stage.panBy(step('ArrowRight', 'ArrowLeft'), step('ArrowDown', 'ArrowUp'));
  }

  private draw(): void {
    const { stage } = this;
    const { view, zoom } = stage;
    const { crowd, run, commander } = this.playing;
    const { wallTileSize } = crowd.getEffectiveConfig();
    if (this.wallsAreStale) stage.walls.setTiles(crowd.getWallTiles());
    this.wallsAreStale = false;
    stage.floor.update(view, wallTileSize, zoom);
    stage.walls.update(wallTileSize, zoom);
    stage.agents.update(crowd, commander.selected, view, zoom);
    this.overlaysAreComplete = stage.overlays.update(getDebugDraw(crowd), view);
    run.draw?.(stage.props.clear(), 1 / zoom);
    stage.props.visible = run.draw !== undefined;
    commander.markers.draw(stage.markers.clear(), 1 / zoom);
    stage.render();
  }

  private refreshCards(time: number): void {
    const { crowd, run, commander } = this.playing;
    const framesPerSecond = (1000 * (this.frameCount - this.lastRefresh.frameCount)) / (time - this.lastRefresh.time);
    this.lastRefresh = { time, frameCount: this.frameCount };
    commander.expireMarkers();
    this.timingCard.show(crowd.getStats(), commander.selected.length, framesPerSecond, this.playing.threads);
    const { drawn } = this.stage.agents;
    const status = [
      this.paused && 'Paused',
      this.fastForward > 1 && `${this.fastForward}× speed`,
      run.status?.(),
      drawn < crowd.getAgentCount() && `${drawn.toLocaleString('en')} drawn`,
      !this.overlaysAreComplete && 'Zoom in to see all of the overlays',
    ];
    this.sceneCard.showStatus(status.filter(Boolean).join(' · '), run.progress?.());
  }
}
