#version 330
// One rectangle of the interface: x, y, width and height in pixels from the top left.
uniform vec4 region;
uniform vec2 size;
in vec2 in_vert;
out vec2 uv;

void main() {
    uv = (region.xy + (in_vert * 0.5 + 0.5) * region.zw) / size;
    gl_Position = vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0);
}
