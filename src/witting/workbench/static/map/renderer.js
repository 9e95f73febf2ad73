// Draws triangles with WebGL, on the canvas behind a map's own. Points are across, down the map and up.

const VERTEX = `#version 300 es
in vec4 corner;
uniform mat3 view;
uniform vec3 centre;
uniform float nearer;
out vec3 point;
out float strength;
void main() {
  point = corner.xyz;
  strength = corner.w;
  gl_Position = vec4((point - centre) * view - vec3(0, 0, nearer), 1);
}`;

const FRAGMENT = `#version 300 es
precision highp float;
in vec3 point;
in float strength;
uniform vec4 tint;
uniform vec3 towards, right;
uniform vec2 plan, floors;
uniform highp sampler2D ceilings;
uniform bool above;
uniform float metre;
uniform int style;
out vec4 colour;
const int MESH = 0, FLAT = 2;
void main() {
  vec3 normal = normalize(cross(dFdx(point), dFdy(point)));
  float room = texture(ceilings, point.xy / plan).r - point.z;
  if (room < 0.0 != above) discard;
  if (dot(normal, towards) < 0.0) normal = -normal;
  vec3 shade = tint.rgb;
  if (style == MESH) {
    float storey = clamp((point.z - floors.x) / max(floors.y - floors.x, 3.0), -0.3, 1.3);
    vec2 line = abs(fract(point.xy + 0.5) - 0.5) * metre;
    float ruled = (1.0 - smoothstep(0.2, 1.0, min(line.x, line.y))) * smoothstep(6.0, 16.0, metre);
    vec3 ground = mix(vec3(0.12, 0.15, 0.21), vec3(0.21, 0.25, 0.32), storey) * (1.0 + 0.16 * ruled);
    ground *= 1.0 + 0.7 * dot(normal, right);
    vec3 wall = vec3(0.25, 0.3, 0.39) * (1.0 + 0.3 * dot(normal, right)) * (1.0 + 0.3 * storey);
    shade = mix(wall, ground, smoothstep(0.45, 0.8, normal.z));
    if (normal.z < 0.8) shade = mix(vec3(0.47, 0.54, 0.66), shade, smoothstep(0.0, 7.0, room * metre));
    shade *= tint.rgb;
  } else if (style != FLAT) {
    shade *= 0.55 + 0.4 * normal.z + 0.15 * dot(normal, right);
  }
  colour = vec4(shade, 1) * tint.a * strength;
}`;

/** How triangles are coloured: as floors and walls, as one shaded colour, or as one flat colour. */
export const [MESH, SHADED, FLAT] = [0, 1, 2];
const renderers = new WeakMap();

/** The canvas's renderer, or null where there is no WebGL. */
export function rendererOf(canvas) {
  if (!renderers.has(canvas)) {
    const gl = canvas.getContext("webgl2");
    renderers.set(canvas, gl && new Renderer(gl));
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault(), { once: true });
    canvas.addEventListener("webglcontextrestored", () => renderers.delete(canvas), { once: true });
  }
  return renderers.get(canvas);
}

class Renderer {
  constructor(gl) {
    const program = gl.createProgram();
    for (const [type, source] of [[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, FRAGMENT]]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.enableVertexAttribArray(0);
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, name, gl.NEAREST);
    for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
    const names = ["view", "centre", "nearer", "tint", "towards", "right", "plan", "above", "floors", "metre", "style"];
    this.uniforms = Object.fromEntries(names.map((name) => [name, gl.getUniformLocation(program, name)]));
    this.buffers = { vertices: gl.createBuffer(), triangles: gl.createBuffer(), passing: gl.createBuffer() };
    this.gl = gl;
  }

  /** Clear the canvas, and aim at a level, which has `vertices`, `triangles`, `floors`, a `span` and a `cutaway`. */
  begin(lens, level) {
    const { gl, uniforms, buffers } = this;
    const [width, height] = [lens.width, lens.height].map((length) => Math.round(length * devicePixelRatio));
    if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
    if (this.level !== level) {
      this.level = level;
      gl.bindBuffer(gl.ARRAY_BUFFER, buffers.vertices);
      gl.bufferData(gl.ARRAY_BUFFER, level.vertices, gl.STATIC_DRAW);
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffers.triangles);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, level.triangles, gl.STATIC_DRAW);
    }
    const { across, down, side } = level.cutaway;
    const ceilings = level.cutaway.ceilings(lens.cut);
    if (this.ceilings !== ceilings) gl.texImage2D(gl.TEXTURE_2D, 0, gl.R32F, across, down, 0, gl.RED, gl.FLOAT, (this.ceilings = ceilings));
    gl.uniform2f(uniforms.plan, across * side, down * side);
    gl.viewport(0, 0, width, height);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    const scales = [(2 * lens.scale) / lens.width, (-2 * lens.scale) / lens.height, -1 / level.span];
    gl.uniformMatrix3fv(uniforms.view, false, lens.axes.flatMap((axis, index) => axis.map((part) => part * scales[index])));
    gl.uniform3fv(uniforms.centre, lens.centre);
    gl.uniform3fv(uniforms.right, lens.axes[0]);
    gl.uniform3fv(uniforms.towards, lens.axes[2]);
    gl.uniform2fv(uniforms.floors, level.floors);
    gl.uniform1f(uniforms.metre, lens.scale);
  }

  /**
   * Draw the level's mesh, or else `corners`: four numbers each, a point and how opaque it is there.
   * Only what is under the cut shows, or else `above` it. With `nearer`, it wins over what is that many metres in front.
   */
  draw({ corners, style, tint, above = false, nearer = 0 }) {
    const { gl, uniforms, buffers, level } = this;
    gl.uniform1i(uniforms.style, style);
    gl.uniform4fv(uniforms.tint, tint);
    gl.uniform1i(uniforms.above, above);
    gl.uniform1f(uniforms.nearer, nearer / level.span);
    gl.depthMask(style !== FLAT && tint[3] === 1);
    gl.bindBuffer(gl.ARRAY_BUFFER, corners ? buffers.passing : buffers.vertices);
    gl.vertexAttribPointer(0, corners ? 4 : 3, gl.FLOAT, false, 0, 0);
    if (!corners) return gl.drawElements(gl.TRIANGLES, level.triangles.length, gl.UNSIGNED_INT, 0);
    gl.bufferData(gl.ARRAY_BUFFER, corners, gl.STREAM_DRAW);
    gl.drawArrays(gl.TRIANGLES, 0, corners.length / 4);
  }
}
