using System;
using System.IO;
using System.Linq;
using System.Text;

static class Probe
{
    static void Main()
    {
        Console.OutputEncoding = new UTF8Encoding(false);
        var all = Gridwright.Levels.Parse(File.ReadAllText("levels.json"));
        foreach (var level in all.levels)
        {
            if (level.genre == "blocks")
            {
                Console.WriteLine("{0}|{1}", level.rows[0], Math.Round(level.FallSeconds(2) * 1000));
                continue;
            }
            var box = Gridwright.Levels.Cells(level.box_x, level.box_y).First();
            Console.WriteLine("{0}|{1}|{2},{3}|{4}", level.title, level.rows[1], box.x, box.y, level.Meta("music.tracks.1"));
            foreach (var placed in Gridwright.Levels.Cells(level.placed_x, level.placed_y))
                Console.WriteLine("{0} at {1},{2}", level.placed_elements[0], placed.x, placed.y);
        }
        var first = all.World(all.pack.world_names[0])[0];
        Console.WriteLine("{0} in {1}|{2}|{3}", first.id, first.world, first.Integer("coin count") + 1, first.decoration_names[0]);
    }
}
