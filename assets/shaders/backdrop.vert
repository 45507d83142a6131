#version 330
// The board under the viewport: its centre and half its size, in squares from the camera's origin.
uniform vec4 area;
in vec2 in_vert;
out vec2 board;
out vec2 screen;

void main() {
    screen = in_vert;
    board = area.xy + in_vert * area.zw;
    gl_Position = vec4(in_vert, 0.0, 1.0);
}
