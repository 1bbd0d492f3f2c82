// What the name of a layer or of a tile property says about walls.

/** `plain` is "Collision" or "Stone walls", `unsure` is "City blocks", and `no` is "Wall shadows" or "Grass". */
export type WallLikeness = 'plain' | 'unsure' | 'no';

/** Not "wallpaper" or "unblocked". */
const MENTIONS_WALLS = /(?<!(un|non?|not)[ _-]?)(wall(?!paper)|colli[ds]|obstacle|block|solid)|impassable|unwalkable/i;

/** These name walls whatever follows them. "Wall" and "obstacle" may only describe the next word, as in "Wall moss". */
const NAMES_WALLS = /^(walls|obstacles|colli[ds]\w*|impassable|unwalkable)$/;
const NAMES_WALLS_IF_LAST = /^(wall|obstacle)$/;
const NAMES_WALLS_IF_ALONE = /^(block(s|ed|ing|ers?)?|solids?)$/;

/** Words that tell one layer from another, and say nothing of what is on it. */
const FILLER =
  /^(.|is|has|can|layers?|tiles?|objects?|shapes?|map|mask|grid|main|extra|more|copy|of|top|bottom|upper|lower|front|back|left|right|north|south|east|west|inner|outer|move|movement|path|players?)$/;

/** What is drawn on walls, or is stopped by something other than a wall. */
const NOT_MOVEMENT =
  /^(shadows?|shad(e|ing)|deco\w*|details?|art|paint\w*|trims?|overlays?|background|bg|fake|light\w*|sight|vision|view|los|sounds?|bullets?|projectiles?|camera)$/;

const NAMES_OPEN_GROUND = /^(walk|walkable|passable|traversable|pathable)$/;

/** Splits "blocksLight", "Wall_shadows" and "walls2" alike. */
const wordsOf = (name: string): string[] =>
  (name.replaceAll('&', ' and ').match(/\p{Lu}?[\p{Ll}\p{Lo}]+|\p{Lu}+(?!\p{Ll})/gu) ?? [])
    .map((word) => word.toLowerCase())
    .filter((word) => !FILLER.test(word));

/** `path` is a name, after those of its groups. The innermost one that mentions walls decides, with those below it. */
export function wallLikeness(...path: string[]): WallLikeness {
  const at = path.map((name) => MENTIONS_WALLS.test(name)).lastIndexOf(true);
  if (at < 0) return 'no';
  const words = wordsOf(path[at]);
  const allWords = path.slice(at).flatMap(wordsOf);
  const otherUse = allWords.findIndex((word) => NOT_MOVEMENT.test(word));
  if (otherUse >= 0) {
    const followsWalls = otherUse > words.findIndex((word) => MENTIONS_WALLS.test(word));
    return followsWalls && !words.includes('and') ? 'no' : 'unsure';
  }
  const isPlain =
    words.some((word) => NAMES_WALLS.test(word)) ||
    NAMES_WALLS_IF_LAST.test(words.at(-1) ?? '') ||
    NAMES_WALLS_IF_ALONE.test(words.join(' '));
  return isPlain ? 'plain' : 'unsure';
}

/** Whether a property such as "walkable" or "isPassable" marks walls by being false. */
export const namesOpenGround = (name: string): boolean => NAMES_OPEN_GROUND.test(wordsOf(name).join(' '));
