import { CrowdActor, meshGround } from 'bitecs-crowd';
import * as THREE from 'three';
import { bakeNavMesh, bridge, rocks, terrain, trianglesOf } from './level.js';
import { raycastGround } from './raycastGround.js';

const WALKABLE_PROPS = 1;
const COLORS = { idle: new THREE.Color(0xe8ecf3), selected: new THREE.Color(0xffb020) };

const canvas = document.querySelector('canvas')!;
const status = document.querySelector('output')!;
const marquee = document.querySelector<HTMLElement>('#marquee')!;
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
const camera = new THREE.PerspectiveCamera(40);
camera.position.set(0, 29, 33);
camera.lookAt(0, -2, 0);
const sun = new THREE.DirectionalLight(0xffffff, 2.4);
sun.position.set(-10, 8, 4);
const scene = new THREE.Scene().add(terrain, bridge, rocks, sun, new THREE.AmbientLight(0xffffff, 0.6));
scene.background = new THREE.Color(0x151a23);
bridge.layers.enable(WALKABLE_PROPS);

// Every length below is in metres, and every point is y-up.
const crowd = new CrowdActor(
  {
    radius: 0.35,
    speed: 3,
    snapToGround: true,
    findGroundOnSpawn: true,
    alignTransformsToGround: true,
    borderWalls: true,
  },
  { upAxis: 'y', forwardAxis: 'z', unitScale: 0.01 },
);
crowd.addGround(meshGround({ ...trianglesOf(terrain.geometry), upAxis: 'y' }));
crowd.addGround(raycastGround(scene, WALKABLE_PROPS));
crowd.setNavMesh(await bakeNavMesh());
crowd.spawnAgentGrid({ x: -21, y: 0, z: -6 }, 10, 15, 0.9);

const body = new THREE.BoxGeometry(0.4, 0.3, 0.6).translate(0, 0.15, 0);
const rovers = new THREE.InstancedMesh(body, new THREE.MeshLambertMaterial(), crowd.getAgentCount());
// The instances move, so the bounds that three.js works out once would not hold.
rovers.frustumCulled = false;
scene.add(rovers);

// Nobody is removed here, so indices hold. A game that removes agents keeps `crowd.getAgentsIds(indices)`.
let selected: Int32Array;
select(new Int32Array());

function select(indices: Int32Array): void {
  selected = indices;
  for (let index = 0; index < rovers.count; index++) rovers.setColorAt(index, COLORS.idle);
  for (const index of selected) rovers.setColorAt(index, COLORS.selected);
  rovers.instanceColor!.needsUpdate = true;
  status.value = `${selected.length} selected`;
}

let corner: { x: number; y: number } | undefined;

function dragTo({ x, y }: PointerEvent): void {
  if (!corner) return;
  marquee.hidden = false;
  marquee.style.inset = `${Math.min(y, corner.y)}px auto auto ${Math.min(x, corner.x)}px`;
  marquee.style.width = `${Math.abs(x - corner.x)}px`;
  marquee.style.height = `${Math.abs(y - corner.y)}px`;
  const viewProjection = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse).elements;
  select(crowd.getAgentsInScreenRect({ viewProjection, width: innerWidth, height: innerHeight }, corner, { x, y }));
}

canvas.addEventListener('pointerdown', (event) => {
  if (event.button !== 0) return;
  canvas.setPointerCapture(event.pointerId);
  corner = { x: event.x, y: event.y };
  dragTo(event);
});
canvas.addEventListener('pointermove', dragTo);
canvas.addEventListener('lostpointercapture', () => {
  corner = undefined;
  marquee.hidden = true;
});
canvas.addEventListener('contextmenu', (event) => {
  event.preventDefault();
  const pointer = new THREE.Vector2((2 * event.x) / innerWidth - 1, 1 - (2 * event.y) / innerHeight);
  const raycaster = new THREE.Raycaster();
  raycaster.setFromCamera(pointer, camera);
  const [hit] = raycaster.intersectObjects([terrain, bridge]);
  if (hit) crowd.setAgentsTarget(selected, hit.point);
});

function resize(): void {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();

function update(seconds: number): void {
  crowd.simTick(seconds);
  crowd.getAgentTransforms(undefined, rovers.instanceMatrix.array as Float32Array);
  rovers.instanceMatrix.needsUpdate = true;
}

let last = 0;
renderer.setAnimationLoop((now) => {
  update((now - last) / 1000);
  last = now;
  renderer.render(scene, camera);
});

// For the browser's console.
Object.assign(globalThis, { example: { THREE, crowd, camera, terrain, bridge, rocks, rovers, update } });
