using System.Linq;
using Newtonsoft.Json.Linq;
using UnityEngine;
using Witting;

/// <summary>For Unity: guards who hunt a player through a level. Start `witting serve` first.</summary>
public sealed class WittingGuards : MonoBehaviour
{
    public string url = "ws://127.0.0.1:7878/";
    // One mesh of the floors and walls, imported with Read/Write on.
    public MeshFilter level;
    // Each has its pivot at its feet, and a name of its own.
    public Transform player;
    public Transform[] guards;

    Client client;

    void Start()
    {
        client = new Client(url, Axes.Unity);
        client.Error += words => Debug.LogWarning(words);
        client.Alerted += alert =>
        {
            if (alert.Kind == "searching") client.Why(alert.Character, answer => Debug.Log(answer.Text));
        };
        var vertices = level.sharedMesh.vertices.Select(each => (Vec3)level.transform.TransformPoint(each));
        client.Open(Level.Mesh(vertices, level.sharedMesh.triangles));
        client.Add(player.name, player.position, player.forward, new JObject { ["tags"] = "intruder" });
        foreach (Transform guard in guards)
            client.Add(guard.name, guard.position, guard.forward, new JObject { ["mind"] = "guard", ["speed"] = 3 });
    }

    void Update()
    {
        foreach (Transform guard in guards)
        {
            if (client.Intents.TryGetValue(guard.name, out Intent intent))
            {
                if (intent.Next is Vec3 next)
                    guard.position = Vector3.MoveTowards(guard.position, next, (intent.Speed ?? 0) * Time.deltaTime);
                if (intent.Forward is Vec3 forward)
                    guard.rotation = Quaternion.RotateTowards(guard.rotation, Quaternion.LookRotation(forward), 360 * Time.deltaTime);
            }
            client.Place(guard.name, guard.position, guard.forward);
        }
        client.Place(player.name, player.position, player.forward);
        client.Update(Time.deltaTime);
    }

    void OnDestroy() => client?.Dispose();
}
