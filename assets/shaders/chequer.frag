#version 330
uniform vec3 dark;
uniform vec3 light;
uniform float parity;
in vec2 board;
out vec4 colour;

void main() {
    vec2 square = floor(board + 0.5);
    colour = vec4(mix(dark, light, mod(square.x + square.y + parity, 2.0)), 1.0);
}
