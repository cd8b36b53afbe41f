// Loads levels from the file that `gridwright export PACK -o levels.json` writes. For example:
//
//   resources.load("levels", JsonAsset, (error, asset) => {
//     for (const { x, y } of cells(readLevels(asset.json).levels[0], "box")) addBox(x, y);
//   });

const EXPORT_VERSION = 1;

export interface Labelled {
  title: string;
  author: string;
  meta_keys: string[];
  meta_values: string[];
}

export interface Level extends Labelled {
  id: string;
  world: string;
  tags: string[];
  genre: string;
  width: number;
  height: number;
  rows: string[];
  solution: string;
  par_moves: number;
  /** The keys that only one genre has, such as `box_x` or `move_limit`. */
  [key: string]: unknown;
}

export interface Levels {
  pack: Labelled & {
    export_version: number;
    y_up: boolean;
    level_count: number;
    world_names: string[];
    field_names: string[];
    field_keys: string[];
  };
  levels: Level[];
}

export function readLevels(json: unknown): Levels {
  const levels = json as Levels | null;
  if (!levels || !levels.pack || levels.pack.export_version !== EXPORT_VERSION) {
    throw new Error(`This is not a Gridwright export of version ${EXPORT_VERSION}.`);
  }
  return levels;
}

/** Returns the level's cells that hold one kind of thing, such as "wall", "box" or "jelly". */
export function cells(level: Level, kind: string): { x: number; y: number }[] {
  const ys = level[`${kind}_y`] as number[];
  return ((level[`${kind}_x`] as number[] | undefined) ?? []).map((x, index) => ({ x, y: ys[index] }));
}

/** For a match-3 level: where one of the pack's own elements starts. */
export function placed(level: Level, element: string): { x: number; y: number }[] {
  return cells(level, "placed").filter((_, index) => (level.placed_elements as string[])[index] === element);
}

/** Returns the levels of one of the worlds that `pack.world_names` lists, in order. */
export function world(levels: Levels, name: string): Level[] {
  return levels.levels.filter((level) => level.world === name);
}

/** Returns a level's value of one of the pack's fields, in the field's type. */
export function field<T extends string | number | boolean>(levels: Levels, level: Level, name: string, fallback: T): T {
  const index = (levels.pack.field_names ?? []).indexOf(name);
  return index < 0 ? fallback : ((level[levels.pack.field_keys[index]] as T | undefined) ?? fallback);
}

/** Returns the level's decoration. */
export function decoration(level: Level): { x: number; y: number; name: string }[] {
  return cells(level, "decoration").map(({ x, y }, index) => ({ x, y, name: (level.decoration_names as string[])[index] }));
}

/** Looks up a value of the pack's or level's `meta` table by its dotted key, such as "waves.0.kind". */
export function meta(record: Labelled, key: string, fallback = ""): string {
  return record.meta_values[record.meta_keys.indexOf(key)] ?? fallback;
}

/** For a blocks level: the seconds that a piece takes to fall one row, at speed level `number`. */
export function fallSeconds(level: Level, number: number): number {
  const falls = level.curve_fall_micros as number[];
  return falls[Math.max(0, Math.min(number - (level.curve_levels as number[])[0], falls.length - 1))] / 1e6;
}
