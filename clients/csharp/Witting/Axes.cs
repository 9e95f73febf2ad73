using System;

namespace Witting
{
    /// <summary>A point or a direction in the game's own space.</summary>
    public struct Vec3
    {
        public readonly float X, Y, Z;

        public Vec3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
        public static Vec3 operator *(Vec3 a, double k) => new Vec3((float)(a.X * k), (float)(a.Y * k), (float)(a.Z * k));
        public double Dot(Vec3 other) => (double)X * other.X + (double)Y * other.Y + (double)Z * other.Z;
        public override string ToString() => $"({X}, {Y}, {Z})";

#if UNITY_5_3_OR_NEWER
        public static implicit operator Vec3(UnityEngine.Vector3 v) => new Vec3(v.x, v.y, v.z);
        public static implicit operator UnityEngine.Vector3(Vec3 v) => new UnityEngine.Vector3(v.X, v.Y, v.Z);
#endif
#if GODOT
        public static implicit operator Vec3(Godot.Vector3 v) => new Vec3((float)v.X, (float)v.Y, (float)v.Z);
        public static implicit operator Godot.Vector3(Vec3 v) => new Godot.Vector3(v.X, v.Y, v.Z);
#endif
    }

    /// <summary>
    /// How the game's space lies in Witting's. A level is right-handed with y up, as glTF is. A grid has x to
    /// the right and y down the page, seen from above.
    /// </summary>
    public sealed class Axes
    {
        static readonly Vec3 X = new Vec3(1, 0, 0), Y = new Vec3(0, 1, 0), Z = new Vec3(0, 0, 1);

        /// <summary>For a level. x is mirrored, as it is by Unity's importers, so a mesh file read by both agrees.</summary>
        public static readonly Axes Unity = new Axes(X * -1, Z, Y);
        /// <summary>For a grid on the ground, whose first row is furthest along +z.</summary>
        public static readonly Axes UnityGrid = new Axes(X, Z * -1);
        public static readonly Axes Unity2D = new Axes(X, Y * -1);
        public static readonly Axes Godot = new Axes(X, Z, Y);
        /// <summary>For a grid on the ground, whose first row is furthest along -z.</summary>
        public static readonly Axes GodotGrid = new Axes(X, Z);
        public static readonly Axes Godot2D = new Axes(X, Y);

        readonly Vec3 east, south, origin;
        readonly Vec3? up;

        /// <summary>The game's units in a metre of a level, or in one unit of a grid's positions.</summary>
        public double Scale { get; }

        /// <summary>From the game's unit directions for the facings 0 and 90 and, in a level, for up.</summary>
        public Axes(Vec3 east, Vec3 south, Vec3? up = null, Vec3 origin = default(Vec3), double scale = 1)
        {
            if (!(scale > 0)) throw new ArgumentOutOfRangeException(nameof(scale), "The scale must be above zero.");
            this.east = east;
            this.south = south;
            this.up = up;
            this.origin = origin;
            Scale = scale;
        }

        /// <summary>The same axes with Witting's zero at a point of the game, such as the first cell's centre.</summary>
        public Axes At(Vec3 origin, double scale = 1) => new Axes(east, south, up, origin, scale);

        public double[] ToWitting(Vec3 position)
        {
            Vec3 offset = position - origin;
            double x = offset.Dot(east) / Scale, y = offset.Dot(south) / Scale;
            return up == null ? new[] { x, y } : new[] { x, offset.Dot(up.Value) / Scale, y };
        }

        /// <summary>A position on a grid comes back at the height of the origin.</summary>
        public Vec3 ToGame(double[] position)
        {
            Vec3 flat = origin + east * (position[0] * Scale) + south * (position[position.Length - 1] * Scale);
            return up == null ? flat : flat + up.Value * (position[1] * Scale);
        }

        /// <summary>Witting's facing, in degrees, for the way that something looks.</summary>
        public double Facing(Vec3 forward) => Math.Atan2(forward.Dot(south), forward.Dot(east)) * 180 / Math.PI;

        /// <summary>The game's unit direction for a facing.</summary>
        public Vec3 Forward(double facing) =>
            east * Math.Cos(facing * Math.PI / 180) + south * Math.Sin(facing * Math.PI / 180);
    }
}
