// Compiled, not run: each marked line must be an error, and no other.
import { CrowdActor } from '../../src/index.js';

const crowd = new CrowdActor();
const id = crowd.spawnAgent({ x: 0, y: 0 });
const ids = crowd.spawnAgentGrid({ x: 0, y: 0 }, 2, 2, 40);

crowd.removeAgent(crowd.getAgentIndex(id));
crowd.removeAgents({ ids });
crowd.removeAgents({ ids: [id] });
crowd.removeAgents([0, 1]);
crowd.removeAgents(Uint32Array.of(0));
crowd.removeAgents(crowd.getAgentsIndices(ids));
crowd.removeAgents(crowd.getAgentsInRadius({ x: 0, y: 0 }, 9));
crowd.on('agentsStuck', (indices) => crowd.stopAgents(indices));

// @ts-expect-error an id
crowd.removeAgent(id);
// @ts-expect-error one of the ids
crowd.setAgentTarget(ids[0], { x: 0, y: 0 });
// @ts-expect-error a list of ids
crowd.removeAgents([id]);
// @ts-expect-error ids
crowd.removeAgents(ids);
// @ts-expect-error ids
crowd.getAgentPositions(crowd.getAgentsIds([0]));
// @ts-expect-error an id
crowd.getAgentEntity(crowd.getAgentId(0));
