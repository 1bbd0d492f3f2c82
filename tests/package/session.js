/**
 * Uses most of the API, on whichever copy of the library it is given, and returns all that it saw as plain data.
 * It imports nothing, so the same file runs on the source, on the installed package and in a browser.
 */
export async function playSession(core, maps, debug) {
  const seen = { events: {}, hashes: [], errors: [] };
  const crowd = new core.CrowdActor({ snapToGround: true, maxGroundTracesPerTick: 20, fixedStep: 1 / 60 });
  for (const name of ['Spawned', 'Removed', 'OrdersCanceled', 'GoalMoved', 'ReachedGoal']) {
    crowd.on(`agents${name}`, (indices) => (seen.events[name] = (seen.events[name] ?? 0) + indices.length));
  }
  const run = (ticks) => {
    for (let tick = 0; tick < ticks; tick++) crowd.simTick(1 / 50);
    seen.hashes.push(crowd.hash());
  };

  // One column of two walls, in a zlib layer, so that the bundled XML parser and inflater both run.
  const layer = '<data encoding="base64" compression="zlib">eJxjZGBgYGRgYAAAABQAAw==</data>';
  const tmx = `<map orientation="orthogonal" width="1" height="2" tilewidth="400" tileheight="400">
    <layer name="Walls" width="1" height="2" offsetx="800">${layer}</layer></map>`;
  seen.tiles = crowd.addWallGrid(await maps.readTiledMap(tmx));
  const ramp = maps.readObjMesh('v -900 -900 0\nv 2900 -900 300\nv 2900 2900 300\nv -900 2900 0\nf 1 2 3 4\n');
  const grounds = [
    core.meshGround(ramp),
    core.heightfieldGround({ cols: 2, rows: 2, cellSize: 500, heights: [0, 90, 0, 90] }),
  ];
  for (const ground of grounds) crowd.addGround(ground);
  crowd.config.borderWalls = crowd.config.findGroundOnSpawn = true;
  crowd.setNavMesh(ramp);

  const ids = crowd.spawnAgentGrid({ x: 0, y: 0 }, 8, 8, 50);
  crowd.setAgentsRadius([3, 9], 40);
  crowd.setAgentsTeam([5, 6, 7], 1);
  crowd.setTeamRule(0, 1, 'block');
  crowd.setAgentsTarget({ ids }, { x: 1700, y: 300 }, { shape: 'wedge', matchSpeed: true });
  crowd.setAgentsTarget([0, 1, 2], { x: 1000, y: 100 }, { queue: true, facing: 1 });
  run(200);
  const demolish = crowd.addObstacle({ points: [600, -300, 700, -300, 650, 0] });
  crowd.setAgentsHold([10], true);
  crowd.setAgentsFollow([11, 12], { entity: crowd.getAgentEntity(20), interrupt: true });
  crowd.addAgentsImpulse([13], { x: 0, y: 300 });
  run(100);
  const save = crowd.save();
  seen.save = Array.from(save).join();
  seen.restored = core.CrowdActor.restore(save, { grounds }).hash();
  Object.assign(crowd.config, { navigationMode: 'aStar', showAStarPaths: true, drawAgents: true });
  demolish();
  crowd.removeAgent(20);
  run(100);
  seen.overlays = debug.getDebugDraw(crowd);
  crowd.load(save, { grounds });
  crowd.removeAgent(20);
  run(2500);

  seen.settled = crowd.getAgentSettled().reduce((sum, flag) => sum + flag);
  seen.positions = Array.from(crowd.getAgentPositions());
  seen.enemies = Array.from(crowd.getNearestEnemies([5, 6], 500, { stopAtWalls: true }));
  seen.isReachable = crowd.isReachable(
    { x: 0, y: 0 },
    { x: 1700, y: 0 },
    { withObstacle: { x: 300, y: 0, radius: 90 } },
  );
  seen.stats = Object.keys(crowd.getStats());
  for (const fail of [() => crowd.simTick(-1), () => maps.readMovingAiMap('?'), () => debug.getDebugDraw({})]) {
    try {
      fail();
    } catch (error) {
      seen.errors.push(error instanceof core.CrowdError && error.message);
    }
  }
  crowd.dispose();
  seen.masses = await playMasses(core);
  return JSON.parse(JSON.stringify(seen));
}

/** Every built-in movement class and one of a game's own, on two threads. */
async function playMasses(core) {
  class Orbit extends core.Movement {
    move(m) {
      m.predictedMovement.x = m.y - m.closestPlayer.y;
      m.predictedMovement.y = m.closestPlayer.x - m.x;
    }
  }
  const road = [
    {
      points: [
        { x: -200, y: 1200 },
        { x: 3000, y: 1200 },
        { x: 3000, y: 1800 },
        { x: -200, y: 1200 },
      ],
    },
  ];
  const movements = [
    new core.HordeMovement(),
    new core.SwarmMovement(),
    new core.TrafficMovement({ lanes: road }),
    new core.PedestrianMovement({ walkways: road }),
    new core.WildlifeMovement(),
    new Orbit(),
  ];
  const crowd = new core.CrowdActor({ detailDistance: 800 });
  const threads = await crowd.useThreads(2);
  crowd.addObstacle({ minX: 600, minY: -200, maxX: 700, maxY: 800 });
  crowd.setPlayers([{ position: { x: 1000, y: 400 } }]);
  movements.forEach((movement, row) => {
    const xyz = Array.from({ length: 20 }, (_, k) => [100 * k, 500 * row, 0]).flat();
    crowd.spawnAgents(xyz, crowd.defineKind({ movement, speedVariation: 0.2 }));
  });
  const before = crowd.getAgentPositions();
  for (let tick = 0; tick < 300; tick++) crowd.simTick(1 / 60);
  const kindsThatMoved = new Set(
    crowd.getAgentKinds().filter((_, k) => crowd.getAgentPositions([k])[0] !== before[3 * k]),
  ).size;
  // Enough agents that the threads share the passes.
  crowd.setAgentsTarget({ ids: crowd.spawnAgentGrid({ x: 5000, y: 0 }, 70, 70, 40) }, { x: 9000, y: 0 });
  for (let tick = 0; tick < 20; tick++) crowd.simTick(1 / 60);
  const hash = crowd.hash();
  crowd.dispose();
  return { threads, kindsThatMoved, hash };
}
