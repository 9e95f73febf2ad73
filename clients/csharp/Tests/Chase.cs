using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using Newtonsoft.Json.Linq;
using Witting;

/// <summary>
/// A game with no engine. A thief is seen, runs behind a wall and is gone; a guard chases, searches and gives up.
/// It prints what happened as JSON. Arguments: "mesh URL", or "grid PROGRAM ARGUMENTS" to start the bridge itself.
/// </summary>
static class Chase
{
    const double Frame = 1.0 / 30;
    static readonly Vec3 Right = new Vec3(1, 0, 0);

    // The yard spans x from 0 to 20 and z from 0 to 12. A wall stands at x = 12, from z = 0 to z = 8.
    static readonly Vec3[] Escape = { new Vec3(10, 0, 10), new Vec3(14, 0, 10), new Vec3(15, 0, 5) };
    static bool InWall(Vec3 at) => Math.Abs(at.X - 12) < 0.3 && at.Z < 8;

    static Level Mesh()
    {
        var corners = new[]
        {
            new Vec3(0, 0, 0), new Vec3(20, 0, 0), new Vec3(20, 0, 12), new Vec3(0, 0, 12),
            new Vec3(12, 0, 0), new Vec3(12, 0, 8), new Vec3(12, 3, 8), new Vec3(12, 3, 0),
        };
        return Level.Mesh(corners, new[] { 0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7 }, new { agent_radius = 0.4 });
    }

    static Level Grid() => Level.Grid(
        Enumerable.Range(0, 13).Select(row => new string('.', 12) + (12 - row <= 8 ? "#" : ".") + new string('.', 8)));

    static int Main(string[] arguments)
    {
        CheckAxes();
        if (arguments[0] == "mesh") return Play(new Client(arguments[1], Axes.Unity), Mesh());
        using (var bridge = new Sidecar(arguments[1], arguments[2]))
        {
            Axes axes = Axes.UnityGrid.At(new Vec3(0, 0, 12));
            return Play(bridge.Connect(axes), Grid(), bridge.Connect(axes));
        }
    }

    /// <summary>Save one client's world and load it in another. Returns both digests, or what went wrong.</summary>
    static List<string> SaveAndLoad(Client saver, Client loader)
    {
        var found = new List<string>();
        Action<Answer> note = answer => found.Add(answer.Error ?? (string)answer.Data);
        loader.Error += found.Add;
        loader.Ask("digest", null, note);
        saver.Ask("digest", null, note);
        saver.Save(3, answer => loader.Load(3));
        for (; found.Count < 2; Thread.Sleep(1))
        {
            saver.Update(0);
            loader.Update(0);
        }
        loader.Dispose();
        return found;
    }

    static int Play(Client client, Level level, Client loader = null)
    {
        Vec3 guard = new Vec3(3, 0, 6), look = Right, thief = new Vec3(9, 0, 6);
        List<string> alerts = new List<string>(), errors = new List<string>();
        var escape = new Queue<Vec3>(Escape);
        int openings = 0, longestWait = 0, framesInWall = 0;
        float furthest = 0;
        string why = null;
        Answer unknown = null;
        client.Opened += () => openings++;
        client.Error += errors.Add;
        client.Alerted += alert =>
        {
            alerts.Add(alert.Kind);
            if (alert.Kind == "searching") client.Why(alert.Character, answer => why = answer.Text);
        };
        client.Open(level, "{\"types\": {\"guard\": {\"mind\": {\"guard\": {\"preset\": \"persistent\"}}, \"speed\": 2.5}}}", 1);
        client.Add("guard", guard, look, new { type = "guard" });
        client.Add("thief", thief, Right, new JObject { ["tags"] = "intruder" });
        client.Sound(thief, 0.5, "step");
        client.Why("nobody", answer => unknown = answer);
        while (!alerts.Contains("gave_up") && client.Time < 120 && client.State != ClientState.Failed)
        {
            if (client.Intents.TryGetValue("guard", out Intent intent))
            {
                if (intent.Next is Vec3 next) guard = Towards(guard, next, intent.Speed.Value * Frame);
                look = intent.Forward ?? look;
            }
            if (alerts.Contains("engaged") && escape.Count > 0)
            {
                thief = Towards(thief, escape.Peek(), 5 * Frame);
                client.Place("thief", thief, Right);
                if (Length(thief - escape.Peek()) < 0.01) escape.Dequeue();
                if (escape.Count == 0) client.Remove("thief");
            }
            framesInWall += InWall(guard) ? 1 : 0;
            furthest = Math.Max(furthest, guard.X);
            client.Place("guard", guard, look);
            client.Update(Frame);
            // A real game would go on drawing. This one counts the calls that return while it has no reply.
            for (int calls = 0; client.Waiting || client.State == ClientState.Connecting; calls++)
            {
                if (client.State == ClientState.Failed) break;
                if (client.State == ClientState.Open) longestWait = Math.Max(longestWait, calls);
                Thread.Sleep(1);
                client.Update(0);
            }
        }
        List<string> digests = loader != null && client.State == ClientState.Open ? SaveAndLoad(client, loader) : null;
        client.Dispose();
        var report = new { alerts, errors, digests, why, refusal = unknown?.Error, openings, longestWait, framesInWall, furthest };
        Console.WriteLine(JObject.FromObject(report));
        return client.Time > 0 ? 0 : 1;
    }

    static double Length(Vec3 way) => Math.Sqrt(way.Dot(way));

    static Vec3 Towards(Vec3 from, Vec3 to, double most) =>
        Length(to - from) <= most ? to : from + (to - from) * (most / Length(to - from));

    /// <summary>Seen from above, a quarter turn to the right adds 90 to a facing in every engine.</summary>
    static void CheckAxes()
    {
        Vec3 y = new Vec3(0, 1, 0), z = new Vec3(0, 0, 1), point = new Vec3(1, 2, 3);
        var aheads = new Dictionary<Axes, Vec3>
        {
            [Axes.Unity] = z, [Axes.UnityGrid] = z, [Axes.Unity2D] = y,
            [Axes.Godot] = z * -1, [Axes.GodotGrid] = z * -1, [Axes.Godot2D] = y * -1,
        };
        foreach (var pair in aheads)
            Check(Length(pair.Key.Forward(pair.Key.Facing(pair.Value) + 90) - Right) < 1e-6, "a turn to the right");
        Check(Axes.Unity.ToWitting(point).SequenceEqual(new[] { -1.0, 2, 3 }), "Unity's x is mirrored");
        Check(Axes.Godot.ToWitting(point).SequenceEqual(new[] { 1.0, 2, 3 }), "Godot's axes are Witting's");
        Axes moved = Axes.Unity.At(new Vec3(5, 1, -2), 4);
        Check(Length(moved.ToGame(moved.ToWitting(point)) - point) < 1e-6, "a round trip");
    }

    static void Check(bool holds, string what)
    {
        if (!holds) throw new Exception("This does not hold: " + what);
    }
}
