using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Witting
{
    /// <summary>What a character wants to do, in the game's own space and units.</summary>
    public sealed class Intent
    {
        /// <summary>"go", "face", "wait", or another act.</summary>
        public string Kind;
        public string Target;
        /// <summary>Where a walk ends, and the point to head for now.</summary>
        public Vec3? To, Next;
        /// <summary>The way to look.</summary>
        public Vec3? Forward;
        public float? Speed;
        /// <summary>All its fields as the server gave them, if it has rarer ones such as "what"; else null.</summary>
        public JToken Details;

        internal static Dictionary<string, Intent> AllOf(JToken columns, Axes axes)
        {
            var intents = new Dictionary<string, Intent>();
            JToken names = columns["names"];
            for (int row = 0; row < names.Count(); row++)
            {
                var facing = (double?)columns["facing"][row];
                intents[(string)names[row]] = new Intent
                {
                    Kind = (string)columns["kind"][row],
                    Target = (string)columns["target"][row],
                    To = Point(columns["to"][row], axes),
                    Next = Point(columns["next"][row], axes),
                    Forward = facing == null ? (Vec3?)null : axes.Forward(facing.Value),
                    Speed = (float?)((double?)columns["speed"][row] * axes.Scale),
                };
            }
            foreach (JToken details in columns["details"]) intents[(string)details["character"]].Details = details;
            return intents;
        }

        internal static Vec3? Point(JToken point, Axes axes)
        {
            bool given = point is JArray && (point[0].Type == JTokenType.Float || point[0].Type == JTokenType.Integer);
            return given ? axes.ToGame(point.Select(each => (double)each).ToArray()) : (Vec3?)null;
        }
    }

    /// <summary>Where something stands, and the way that it looks.</summary>
    public struct Placement
    {
        public Vec3 Position, Forward;

        internal static Dictionary<string, Placement> AllOf(JToken columns, Axes axes)
        {
            var poses = new Dictionary<string, Placement>();
            for (int row = 0; row < columns["names"].Count(); row++)
            {
                if (Intent.Point(columns["at"][row], axes) is Vec3 position)
                {
                    Vec3 forward = axes.Forward((double)columns["facing"][row]);
                    poses[(string)columns["names"][row]] = new Placement { Position = position, Forward = forward };
                }
            }
            return poses;
        }
    }

    /// <summary>Something that happened, such as "engaged", "searching", "gave_up" or "caught".</summary>
    public sealed class Alert
    {
        public readonly string Kind, Character, Subject, Text;
        public readonly double Time;
        public readonly JToken Data;

        internal Alert(JToken given)
        {
            Kind = (string)given["kind"];
            Character = (string)given["character"];
            Subject = (string)given["subject"];
            Text = (string)given["text"];
            Time = (double)given["time"];
            Data = given["data"];
        }
    }

    /// <summary>The reply to a question or a save. Positions in Data are Witting's; Axes.ToGame converts them.</summary>
    public sealed class Answer
    {
        /// <summary>Error is null unless it was refused.</summary>
        public readonly string Text, Error;
        public readonly JToken Data;

        internal Answer(JObject reply)
        {
            Text = (string)reply["text"];
            Error = (string)reply["message"];
            Data = reply["data"];
        }
    }
}
