#version 330
uniform vec3 overhead;
uniform vec3 horizon;
uniform vec3 ground;
uniform float chequer;
in vec2 board;
in vec2 screen;
out vec4 colour;

void main() {
    float up = board.y + 1.0;
    float middle = 1.0 / (1.0 + board.x * board.x * 0.012);
    vec3 shade = mix(overhead, horizon, middle / (1.0 + up * up * 0.13));
    if (up < 0.0) {
        // The ground runs away to a point just above the horizon.
        float near = 0.9 - up;
        vec2 floor_at = vec2(board.x * 0.9, 7.0) / near;
        vec2 edges = clamp((abs(fract(floor_at * 0.5 + 0.25) - 0.5) - 0.25) * near * 70.0, -1.0, 1.0);
        float haze = middle * 0.55 / (1.0 + up * up * 5.0);
        shade = mix(ground * (1.0 + edges.x * edges.y * chequer * 0.4), horizon, haze);
        // It darkens to the front, where the words are.
        shade /= 1.0 + up * up * 0.13;
    }
    float grain = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) / 255.0;
    colour = vec4(shade * (1.0 - dot(screen, screen) * 0.12) + grain, 1.0);
}
