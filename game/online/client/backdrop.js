// Running the host's backdrop shaders. Without WebGL 2, or for a shader that is not also valid
// GLSL ES, the canvas stays clear and the theme's plain colour shows through.

export class Backdrop {
  #gl;
  /** @type {Map<string, WebGLProgram | null>} */
  #programs = new Map();
  /** @type {(WebGLTexture | null)[]} */
  #textures = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} restored A phone takes the GPU away from a page in the background.
   */
  constructor(canvas, restored) {
    this.#gl = canvas.getContext("webgl2", { antialias: false, depth: false });
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      this.#programs.clear();
      this.#textures = [];
      restored();
    });
  }

  /**
   * @param {Values} shown
   * @param {Camera | null} camera
   */
  draw(shown, camera) {
    const gl = this.#gl;
    if (!gl || gl.isContextLost()) return;
    gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
    gl.clear(gl.COLOR_BUFFER_BIT);
    const half = camera?.viewport.slice(2).map((side) => side / camera.zoom / 2) ?? [];
    const area = camera ? [camera.x, camera.y, ...half] : [0, 0, 0, 0];
    for (const [n, shader] of shown.shaders.entries()) {
      if (!this.#programs.has(shader)) {
        this.#programs.set(shader, link(gl, shown.vertexShader, shader));
      }
      const program = this.#programs.get(shader);
      if (!program) continue;
      gl.useProgram(program);
      const units = Object.entries(shown.textures[n]).map(([name, rows], unit) => {
        this.#textures[unit] ??= gl.createTexture();
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, this.#textures[unit]);
        upload(gl, rows);
        return [name, unit];
      });
      setUniforms(gl, program, { ...shown.uniforms[n], ...Object.fromEntries(units), area });
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    }
  }
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {string} vertex
 * @param {string} fragment
 */
function link(gl, vertex, fragment) {
  const program = gl.createProgram();
  for (const [n, source] of [vertex, fragment].entries()) {
    const shader = gl.createShader(n ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
    if (!shader) return null;
    gl.shaderSource(
      shader,
      `#version 300 es\nprecision highp float;${source.replace(/#version.*/, "\n")}`,
    );
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.bindAttribLocation(program, 0, "in_vert");
  gl.linkProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 1, -1, -1, 1, 1, 1]), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  return gl.getProgramParameter(program, gl.LINK_STATUS) ? program : null;
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {string[]} rows
 */
function upload(gl, rows) {
  const levels = Uint8Array.from(rows.map(atob).join(""), (letter) => letter.charCodeAt(0));
  const [target, width] = [gl.TEXTURE_2D, levels.length / rows.length];
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  gl.texImage2D(target, 0, gl.R8, width, rows.length, 0, gl.RED, gl.UNSIGNED_BYTE, levels);
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.texParameteri(target, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(target, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {WebGLProgram} program
 * @param {Values["uniforms"][number]} values
 */
function setUniforms(gl, program, values) {
  /** @type {Record<number, (place: WebGLUniformLocation | null, numbers: number[]) => void>} */
  const setters = {
    [gl.FLOAT]: gl.uniform1fv,
    [gl.FLOAT_VEC2]: gl.uniform2fv,
    [gl.FLOAT_VEC3]: gl.uniform3fv,
    [gl.FLOAT_VEC4]: gl.uniform4fv,
    [gl.INT_VEC2]: gl.uniform2iv,
    [gl.INT_VEC3]: gl.uniform3iv,
    [gl.INT_VEC4]: gl.uniform4iv,
  };
  for (let n = 0; n < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); n++) {
    const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, n));
    const numbers = [values[name.replace("[0]", "")] ?? []].flat(2).map(Number);
    const set = setters[type] ?? gl.uniform1iv;
    if (numbers.length) set.call(gl, gl.getUniformLocation(program, name), numbers);
  }
}
