// The kernel's model in plain, slow JavaScript: every pair is tried, with no grid, lanes or fixed point.
// It covers travellers and holders at the default config, away from walls.
export interface Body {
  x: number;
  y: number;
  radius: number;
  driveX: number;
  driveY: number;
  isHolding: boolean;
}

const mobilityOf = (body: Body) => (body.isHolding ? 0 : 1 / body.radius ** 2);

/** Where a step's drive and two contact passes take each body. */
export function move(bodies: Body[], dt: number, speed: number) {
  let places = bodies.map(({ x, y, driveX, driveY }) => ({ x: x + driveX * dt, y: y + driveY * dt }));
  const gap = (a: number, b: number) => Math.hypot(places[a].x - places[b].x, places[a].y - places[b].y);
  const neighbours = bodies.map((body, a) =>
    bodies.flatMap((other, b) => (a !== b && gap(a, b) < 1.1 * (body.radius + other.radius) ? [b] : [])),
  );
  const isPushed = bodies.map(() => false);
  for (const pass of [0, 1]) {
    places = bodies.map((body, a) => {
      let [pushX, pushY, shares] = [0, 0, 0];
      for (const b of body.isHolding ? [] : neighbours[a]) {
        const other = bodies[b];
        const touching = body.radius + other.radius;
        const skin = other.isHolding ? 0 : 0.1 * touching;
        const depth = touching + skin - gap(a, b);
        const overlap = depth - 0.82 * Math.min(depth, skin);
        if (overlap <= 48 / 1024) continue;
        const byWeight = mobilityOf(body) / (mobilityOf(body) + mobilityOf(other));
        const share = Math.max(byWeight, Math.min((overlap / touching - 0.02) * 22, 0.7));
        const [awayX, awayY] = [(places[a].x - places[b].x) / gap(a, b), (places[a].y - places[b].y) / gap(a, b)];
        const drag = pass === 0 ? dragBetween(body, other, awayX, awayY, dt) : { x: 0, y: 0 };
        pushX += share * (awayX * overlap + drag.x);
        pushY += share * (awayY * overlap + drag.y);
        shares += share;
        isPushed[a] = true;
      }
      const scale = 1 / Math.max(1.1 * shares, 1);
      return { x: places[a].x + pushX * scale, y: places[a].y + pushY * scale };
    });
  }
  return places.map(({ x, y }, a) => {
    const [dx, dy] = [x - bodies[a].x, y - bodies[a].y];
    const scale = isPushed[a] ? Math.min(1, (1.45 * speed * dt) / Math.hypot(dx, dy)) : 1;
    const holders = neighbours[a].map((b) => bodies[b]).filter(({ isHolding }) => isHolding);
    const next = keptOff(holders, bodies[a], { x: bodies[a].x + dx * scale, y: bodies[a].y + dy * scale });
    return { ...next, neighbours: neighbours[a].length };
  });
}

/** Two sweeps put the body out of the holders, or no deeper in than it was. If that fails, it stays where it was. */
function keptOff(holders: Body[], body: Body, next: { x: number; y: number }) {
  for (const sweep of [0, 1, 2]) {
    for (const { x, y, radius } of holders) {
      const nearest = Math.min(radius + body.radius - 96 / 1024, Math.hypot(body.x - x, body.y - y));
      const distance = Math.hypot(next.x - x, next.y - y);
      if (distance > nearest - 2 / 1024) continue;
      if (sweep === 2) return { x: body.x, y: body.y };
      next = { x: x + ((next.x - x) * nearest) / distance, y: y + ((next.y - y) * nearest) / distance };
    }
  }
  return next;
}

function dragBetween(body: Body, other: Body, awayX: number, awayY: number, dt: number) {
  if (body.driveX * other.driveX + body.driveY * other.driveY <= 0) return { x: 0, y: 0 };
  const [relativeX, relativeY] = [other.driveX - body.driveX, other.driveY - body.driveY];
  const closing = relativeX * awayX + relativeY * awayY;
  const swerve = (0.9 * (body.driveX * relativeY - body.driveY * relativeX)) / (body.driveX ** 2 + body.driveY ** 2);
  return {
    x: 0.4 * dt * (awayX * closing - body.driveY * swerve),
    y: 0.4 * dt * (awayY * closing + body.driveX * swerve),
  };
}

/** The sidestep that a body which walks as it prefers takes for one other traveller, before smoothing. */
export function sidestep(body: Body, other: Body, dt: number) {
  const [closingX, closingY] = [body.driveX - other.driveX, body.driveY - other.driveY];
  const [dx, dy] = [other.x - body.x - closingX * dt, other.y - body.y - closingY * dt];
  const closing = Math.hypot(closingX, closingY);
  const time = (dx * closingX + dy * closingY) / closing ** 2;
  const touching = body.radius + other.radius;
  const beside = (closingX * dy - closingY * dx) / closing;
  const side = Math.sign(beside + 0.5 * touching);
  const missing = 1.15 * touching - side * beside;
  const push = time > 0 && time < 2 && missing > 0 ? (side * missing) / (time + 0.2) : 0;
  const limited = Math.sign(push) * Math.min(Math.abs(push), 120);
  return { x: (closingY / closing) * limited, y: (-closingX / closing) * limited };
}
