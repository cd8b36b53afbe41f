using System;
using System.IO;
using System.Linq;
using System.Runtime.Serialization.Json;
using System.Text;

// Stands in for the two things that the loader takes from Unity. Like Unity's, this reader fills public
// fields by name, and knows no dictionaries. Unlike it, it fails on a key that has no field.
namespace UnityEngine
{
    public struct Vector2Int
    {
        public int x, y;
        public Vector2Int(int x, int y) { this.x = x; this.y = y; }
    }

    public static class JsonUtility
    {
        public static T FromJson<T>(string json)
        {
            var document = new System.Xml.XmlDocument { PreserveWhitespace = true };
            document.Load(JsonReaderWriterFactory.CreateJsonReader(Encoding.UTF8.GetBytes(json), System.Xml.XmlDictionaryReaderQuotas.Max));
            return (T)Read(document.DocumentElement, typeof(T));
        }

        static object Read(System.Xml.XmlNode node, Type type)
        {
            if (type.IsPrimitive || type == typeof(string))
                return Convert.ChangeType(node.InnerText, type);
            if (type.IsArray)
            {
                var array = Array.CreateInstance(type.GetElementType(), node.ChildNodes.Count);
                for (int index = 0; index < array.Length; index++)
                    array.SetValue(Read(node.ChildNodes[index], type.GetElementType()), index);
                return array;
            }
            var made = Activator.CreateInstance(type);
            foreach (System.Xml.XmlNode child in node.ChildNodes)
            {
                var field = type.GetField(child.Name) ?? throw new Exception("the loader lacks " + child.Name);
                field.SetValue(made, Read(child, field.FieldType));
            }
            return made;
        }
    }
}

static class Probe
{
    static void Main()
    {
        Console.OutputEncoding = new UTF8Encoding(false);
        foreach (var level in Gridwright.Levels.Parse(File.ReadAllText("levels.json")).levels)
        {
            if (level.genre == "blocks")
            {
                Console.WriteLine("{0}|{1}", level.rows[0], Math.Round(level.FallSeconds(2) * 1000));
                continue;
            }
            var box = Gridwright.Levels.Cells(level.box_x, level.box_y).First();
            Console.WriteLine("{0}|{1}|{2},{3}|{4}", level.title, level.rows[1], box.x, box.y, level.Meta("music.tracks.1"));
        }
    }
}
