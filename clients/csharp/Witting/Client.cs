using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Witting
{
    public enum ClientState { Connecting, Open, Failed, Closed }

    /// <summary>
    /// One world on the bridge. No method waits for the network. Use it from one thread, which is the only
    /// one that its events and callbacks run on, from inside Update.
    /// </summary>
    public sealed class Client : IDisposable
    {
        const int MostInAFrame = 2000;
        static readonly string[] OfTheMap = { "space", "cast", "factions", "script", "saga", "game" };

        readonly Line line;
        readonly ConcurrentQueue<Action> arrivals = new ConcurrentQueue<Action>();
        readonly Queue<JObject> sounds = new Queue<JObject>(), changes = new Queue<JObject>();
        Dictionary<string, Placement> placed = new Dictionary<string, Placement>();
        double unsentSeconds;
        long lastFrame;
        bool started;

        public Axes Axes { get; }
        public ClientState State { get; private set; }
        /// <summary>Whether a frame has been sent and not yet answered.</summary>
        public bool Waiting { get; private set; }
        /// <summary>The world's seconds, as of the last reply.</summary>
        public double Time { get; private set; }
        /// <summary>The most seconds in one step. Time beyond it, as during a stall, is let go.</summary>
        public double LongestStep { get; set; } = 0.5;
        /// <summary>The latest intents. One who has none is not in it.</summary>
        public IReadOnlyDictionary<string, Intent> Intents { get; private set; } = new Dictionary<string, Intent>();
        /// <summary>Where all things were at the opening; or, if Witting moves them, where the characters are.</summary>
        public IReadOnlyDictionary<string, Placement> Poses { get; private set; } = new Dictionary<string, Placement>();

        /// <summary>Raised when the world is opened, and again each time that it is resumed.</summary>
        public event Action Opened;
        public event Action<Alert> Alerted;
        /// <summary>Something was refused, or the line dropped. Only with the state Failed is it the end.</summary>
        public event Action<string> Error;

        public Client(string url, Axes axes, string token = null) : this(Task.FromResult(new Uri(url)), axes, token) { }

        internal Client(Task<Uri> url, Axes axes, string token)
        {
            Axes = axes;
            line = new Line(url, token)
            {
                Opened = OnOpened,
                Dropped = words => arrivals.Enqueue(() => Enter(ClientState.Connecting, words)),
                Failed = words => arrivals.Enqueue(() => Enter(ClientState.Failed, words)),
            };
        }

        /// <summary>
        /// Begin. With no level, the world is the served scenario's. Settings are JSON, as from `witting export`;
        /// with a level, its own map, cast and script are left out. Events are kinds; by default, the alerts.
        /// </summary>
        public void Open(Level level = null, string settings = null, long? seed = null, string[] events = null) =>
            Begin(level, settings, events, new JObject { ["seed"] = seed });

        /// <summary>Begin with a world that Save has kept, in place of Open. Only the types of the settings are used.</summary>
        public void Load(int slot, string settings = null, string[] events = null) =>
            Begin(null, settings, events, new JObject { ["slot"] = slot });

        /// <summary>Keep the world as of the frames that have been sent. The bridge needs `--saves DIR`.</summary>
        public void Save(int slot, Action<Answer> done) => Request(new JObject { ["type"] = "save", ["slot"] = slot }, done);

        void Begin(Level level, string settings, string[] events, JObject opening)
        {
            if (started) throw new InvalidOperationException("A client has one world; make a new client for another.");
            started = true;
            line.Start(() =>
            {
                JObject scenario = settings == null ? null : Line.Parse(new StringReader(settings.TrimStart('\uFEFF')));
                if (level != null && scenario != null)
                    foreach (string key in OfTheMap) scenario.Remove(key);
                opening["type"] = "open";
                opening["level"] = level?.ToJson(Axes);
                opening["scenario"] = scenario;
                opening["events"] = events == null ? null : new JArray(events);
                return opening;
            });
        }

        /// <summary>Say where something's feet are, and the way that it looks. The last call before a frame counts.</summary>
        public void Place(string name, Vec3 position, Vec3 forward) =>
            placed[name] = new Placement { Position = position, Forward = forward };

        /// <summary>At loudness 1, a sound carries as far as a listener's hearing range.</summary>
        public void Sound(Vec3 position, double loudness = 1, string kind = "noise")
        {
            if (sounds.Count == MostInAFrame) sounds.Dequeue();
            sounds.Enqueue(new JObject { ["at"] = Point(position), ["loudness"] = loudness, ["kind"] = kind });
        }

        /// <summary>Keywords are those of world.add, or a type of the scenario's: new JObject { ["type"] = "guard" }.</summary>
        public void Add(string name, Vec3 position, Vec3 forward, object keywords = null)
        {
            JObject all = Keywords(keywords);
            all["name"] = name;
            all["at"] = Point(position);
            all["facing"] = Axes.Facing(forward);
            Change("add", all);
        }

        public void Remove(string name)
        {
            placed.Remove(name);
            Change("remove", new JObject { ["name"] = name });
        }

        public void SetDoor(Vec3 position, bool open) =>
            Change("set_door", new JObject { ["at"] = Point(position), ["open"] = open });

        /// <summary>Tell a character that its intent is "done", "blocked" or "failed".</summary>
        public void Report(string name, string outcome) =>
            Change("report", new JObject { ["name"] = name, ["outcome"] = outcome });

        /// <summary>Any change in the protocol. Convert positions among the keywords with Axes.ToWitting.</summary>
        public void Change(string action, object keywords) => changes.Enqueue(new JObject { [action] = Keywords(keywords) });

        public void Why(string name, Action<Answer> answered) => Ask("why", new JObject { ["name"] = name }, answered);

        public void WhyNot(string name, string senses, Action<Answer> answered) =>
            Ask("why_not", new JObject { ["name"] = name, ["senses"] = senses }, answered);

        /// <summary>Any question in the protocol. It is asked after the frames that have been sent.</summary>
        public void Ask(string what, object keywords, Action<Answer> answered)
        {
            JObject message = Keywords(keywords);
            message["type"] = "ask";
            message["what"] = what;
            Request(message, answered);
        }

        void Request(JObject message, Action<Answer> answered) =>
            line.Request(() => message, reply => arrivals.Enqueue(() => answered(new Answer(reply))));

        /// <summary>
        /// Call once a frame, after placing things. It takes in what has arrived, and sends a frame unless the
        /// last is still unanswered, in which case the time and the changes go with a later one.
        /// </summary>
        public void Update(double seconds)
        {
            while (State != ClientState.Closed && arrivals.TryDequeue(out Action arrival)) arrival();
            if (State != ClientState.Open) return;
            unsentSeconds = Math.Min(unsentSeconds + seconds, LongestStep);
            if (!Waiting && unsentSeconds > 0) SendFrame();
        }

        public void Dispose()
        {
            State = ClientState.Closed;
            line.Stop();
        }

        void SendFrame()
        {
            var frame = new JObject { ["type"] = "frame", ["frame"] = lastFrame + 1, ["dt"] = unsentSeconds };
            frame["changes"] = Take(changes);
            frame["sounds"] = Take(sounds);
            Dictionary<string, Placement> poses = placed;
            placed = new Dictionary<string, Placement>(poses.Count);
            unsentSeconds = 0;
            Waiting = true;
            line.Request(() =>
            {
                frame["poses"] = new JObject
                {
                    ["names"] = new JArray(poses.Keys),
                    ["at"] = new JArray(poses.Values.SelectMany(pose => Axes.ToWitting(pose.Position))),
                    ["facing"] = new JArray(poses.Values.Select(pose => Axes.Facing(pose.Forward))),
                };
                return frame;
            }, OnFrame);
        }

        // These two run off the game's thread, where they do the reading, and leave it only the handing over.
        void OnOpened(JObject reply)
        {
            Dictionary<string, Placement> poses = Placement.AllOf(reply["poses"], Axes);
            arrivals.Enqueue(() =>
            {
                Poses = poses;
                State = ClientState.Open;
                Opened?.Invoke();
            });
        }

        void OnFrame(JObject reply)
        {
            if ((string)reply["type"] == "error")
            {
                arrivals.Enqueue(() => Waiting = false);
                arrivals.Enqueue(() => Error?.Invoke((string)reply["message"]));
                return;
            }
            Dictionary<string, Intent> intents = Intent.AllOf(reply["intents"], Axes);
            Dictionary<string, Placement> poses = reply["poses"] == null ? null : Placement.AllOf(reply["poses"], Axes);
            arrivals.Enqueue(() =>
            {
                Intents = intents;
                if (poses != null) Poses = poses;
                Time = (double)reply["time"];
                lastFrame++;
                Waiting = false;
            });
            foreach (Alert alert in reply["events"].Select(each => new Alert(each)))
                arrivals.Enqueue(() => Alerted?.Invoke(alert));
            foreach (string words in (reply["errors"] ?? new JArray()).Select(each => (string)each))
                arrivals.Enqueue(() => Error?.Invoke(words));
        }

        void Enter(ClientState state, string words)
        {
            State = state;
            Error?.Invoke(words);
        }

        JArray Point(Vec3 position) => new JArray(Axes.ToWitting(position));

        /// <summary>A JObject is copied. Any other object is read by reflection, which Unity's code stripping can defeat.</summary>
        internal static JObject Keywords(object given) =>
            given is JObject json ? new JObject(json) : given == null ? new JObject() : JObject.FromObject(given);

        static JArray Take(Queue<JObject> waiting)
        {
            var taken = new JArray();
            while (waiting.Count > 0 && taken.Count < MostInAFrame) taken.Add(waiting.Dequeue());
            return taken;
        }
    }
}
