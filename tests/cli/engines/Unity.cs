using System;
using System.Runtime.Serialization.Json;
using System.Text;

// Stands in for the two things that the loader takes from Unity. Like Unity's, this reader fills public
// fields by name, and knows no dictionaries. Unlike it, it fails on a key of an export that has no field.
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
                var field = type.GetField(child.Name);
                if (field != null)
                    field.SetValue(made, Read(child, field.FieldType));
                // The keys of a level's fields have the game's own names, and the loader reads their values from `meta`.
                else if (type.Namespace == "Gridwright" && !(type.Name == "Level" && child.Name.StartsWith("field_")))
                    throw new Exception("the loader lacks " + child.Name);
            }
            return made;
        }
    }
}
