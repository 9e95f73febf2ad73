// The few engine members that the client and its example name, so that those can be compiled without an engine.
// They do nothing, and are never run.
#pragma warning disable 649

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) : this() { }
        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta) => target;
    }

    public struct Quaternion
    {
        public static Quaternion LookRotation(Vector3 forward) => default(Quaternion);
        public static Quaternion RotateTowards(Quaternion from, Quaternion to, float maxDegreesDelta) => to;
    }

    public class Component { public string name; public Transform transform; }
    public class MonoBehaviour : Component { }
    public class Mesh { public Vector3[] vertices; public int[] triangles; }
    public class MeshFilter : Component { public Mesh sharedMesh; }
    public static class Time { public static float deltaTime; }

    public class Transform : Component
    {
        public Vector3 position, forward;
        public Quaternion rotation;
        public Vector3 TransformPoint(Vector3 position) => position;
    }

    public static class Debug
    {
        public static void Log(object message) { }
        public static void LogWarning(object message) { }
    }
}

namespace Godot
{
    public struct Vector3
    {
        public float X, Y, Z;
        public Vector3(float x, float y, float z) : this() { }
    }
}
