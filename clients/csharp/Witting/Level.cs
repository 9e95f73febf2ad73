using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Witting
{
    /// <summary>The layout that a game sends once. It is turned into JSON off the game's thread.</summary>
    public sealed class Level
    {
        readonly Func<Axes, JObject> build;
        readonly JObject options;

        Level(Func<Axes, JObject> build, object options)
        {
            this.build = build;
            this.options = Client.Keywords(options);
        }

        /// <summary>Triangles in the game's space, wound either way. Options are those of a Level, such as agent_radius.</summary>
        public static Level Mesh(IEnumerable<Vec3> vertices, IEnumerable<int> triangles, object options = null)
        {
            Vec3[] points = vertices.ToArray();
            int[] corners = triangles.ToArray();
            return new Level(axes => new JObject
            {
                // A tenth of a millimetre is plenty, and keeps the message short.
                ["vertices"] = new JArray(points.SelectMany(axes.ToWitting).Select(each => Math.Round(each, 4))),
                ["triangles"] = new JArray(corners),
            }, options);
        }

        /// <summary>A grid drawn with # for a wall, . for floor and + for a shut door.</summary>
        public static Level Grid(IEnumerable<string> rows, object options = null)
        {
            string text = string.Join("\n", rows);
            return new Level(axes => new JObject { ["text"] = text }, options);
        }

        internal JObject ToJson(Axes axes)
        {
            JObject level = build(axes);
            foreach (JProperty option in options.Properties()) level[option.Name] = option.Value;
            return level;
        }
    }
}
