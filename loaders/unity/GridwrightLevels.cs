// Loads levels from the file that `gridwright export PACK -o levels.json` writes. For example:
//
//   var levels = Gridwright.Levels.Parse(textAsset.text);
//   foreach (var cell in Gridwright.Levels.Cells(levels.levels[0].box_x, levels.levels[0].box_y)) ...

using System;
using System.Collections.Generic;
using System.Globalization;
using UnityEngine;

namespace Gridwright
{
    [Serializable]
    public class Labelled
    {
        public string title, author;
        public string[] meta_keys, meta_values;

        /// <summary>Looks up a value of the meta table by its dotted key, such as "waves.0.kind".</summary>
        public string Meta(string key, string fallback = "")
        {
            int index = Array.IndexOf(meta_keys, key);
            return index < 0 ? fallback : meta_values[index];
        }

        /// <summary>The value of a field of the type "integer".</summary>
        public long Integer(string name, long fallback = 0)
        {
            long value;
            return long.TryParse(Meta(name), NumberStyles.Integer, CultureInfo.InvariantCulture, out value) ? value : fallback;
        }

        /// <summary>The value of a field of the type "number".</summary>
        public double Number(string name, double fallback = 0)
        {
            double value;
            return double.TryParse(Meta(name), NumberStyles.Float, CultureInfo.InvariantCulture, out value) ? value : fallback;
        }

        /// <summary>The value of a field of the type "flag".</summary>
        public bool Flag(string name, bool fallback = false)
        {
            bool value;
            return bool.TryParse(Meta(name), out value) ? value : fallback;
        }
    }

    [Serializable]
    public class Pack : Labelled
    {
        public int export_version, level_count;
        public bool y_up;
        public string[] world_names, field_names, field_types, field_keys;
    }

    [Serializable]
    public class Level : Labelled
    {
        public string id, world, genre, solution, seed, par_proved;
        public int width, height, par_moves;
        public string[] rows, tags, decoration_names;
        public int[] box_x, box_y, decoration_x, decoration_y;

        // Sokoban
        public int par_pushes;
        public int[] wall_x, wall_y, target_x, target_y, player_x, player_y;

        // Match-3
        public int colors;
        public long move_limit;
        public string rule_slide, rule_lines, rule_bombs, rule_dead_board;
        public bool rule_refill, rule_specials;
        public string[] goal_names, special_kinds, spawner_kinds, weight_spawners, weight_colors;
        public long[] goal_counts;
        public int[] box_layers, jelly_x, jelly_y, jelly_layers, weight_values;
        public int[] obstacle_x, obstacle_y, hole_x, hole_y, ingredient_x, ingredient_y, spreader_x, spreader_y;
        public int[] special_x, special_y, spawner_x, spawner_y, lock_x, lock_y, exit_x, exit_y;

        public int solution_moves;
        public bool rule_squares;
        public string rule_line_pieces, rule_propellers, rule_pairs, rule_end_bonus;
        public string[] color_names, rule_tap, makes_patterns, makes_specials, points_names;
        public int[] points_values;
        public int[] carpet_x, carpet_y, gravity_x, gravity_y, portal_from_x, portal_from_y, portal_to_x, portal_to_y;
        public string[] gravity_kinds, drop_spawners, drop_elements, booster_names, fair_seeds;
        public int[] drop_values, booster_counts;
        public long[] stars;
        // The elements that the pack defines, and where they start.
        public string[] element_names, element_symbols, element_places, element_colors, element_yields, element_looks;
        public bool[] element_hit_by_match, element_hit_by_blast, element_falls, element_collected, element_spreads;
        public int[] element_layers, element_widths, element_heights, element_points;
        public long[] element_countdowns;
        public int[] placed_x, placed_y, placed_layers;
        public string[] placed_elements;

        // Scripts
        public string[] mechanics, layer_names;
        public int[] object_layer, object_x, object_y;

        // Blocks. These levels also use goal_names and goal_counts, above.
        public string queue, pieces, rule_drop, rule_kicks, curve_surplus;
        public bool rule_hold, rule_half_turns, curve_adapts;
        public int adapt_low_rows, adapt_high_rows, adapt_rise, adapt_relief, adapt_slowest, adapt_fastest;
        public int[] burst_rows;
        public long[] burst_micros;
        public long time_limit_micros, burst_warning_micros;
        public int well_height, rule_previews, curve_lock_resets, par_pieces;
        public int[] garbage_x, garbage_y, block_x, block_y, curve_levels;
        public string[] block_kinds;
        public long[] curve_fall_micros, curve_lock_micros, curve_garbage_micros, curve_next_lines, curve_next_micros;

        /// <summary>For a blocks level: the seconds that a piece takes to fall one row, at the given speed level.</summary>
        public double FallSeconds(int level)
        {
            int row = Math.Max(0, Math.Min(level - curve_levels[0], curve_levels.Length - 1));
            return curve_fall_micros[row] / 1e6;
        }
    }

    [Serializable]
    public class Levels
    {
        const int ExportVersion = 1;

        public Pack pack;
        public Level[] levels;

        public static Levels Parse(string json)
        {
            var parsed = JsonUtility.FromJson<Levels>(json);
            if (parsed == null || parsed.pack == null || parsed.pack.export_version != ExportVersion)
                throw new FormatException("This is not a Gridwright export of version " + ExportVersion + ".");
            return parsed;
        }

        /// <summary>The levels of one of the worlds that pack.world_names lists, in order.</summary>
        public Level[] World(string name)
        {
            return Array.FindAll(levels, level => level.world == name);
        }

        /// <summary>Combines two parallel coordinate lists, such as box_x and box_y, into cells.</summary>
        public static IEnumerable<Vector2Int> Cells(int[] xs, int[] ys)
        {
            for (int index = 0; xs != null && index < xs.Length; index++)
                yield return new Vector2Int(xs[index], ys[index]);
        }
    }
}
