#version 330
// A field of tiles that runs off into the dark, under one light.
uniform vec3 edge;
uniform vec3 middle;
uniform vec3 accent;
// The window's width over its height, and where the light is, from -1 to 1.
uniform float shape;
uniform vec2 lamp;
in vec2 screen;
out vec4 colour;

const vec2 PITCH = vec2(1.0, 1.7320508);

void main() {
    vec2 from_lamp = (screen - lamp) * vec2(shape, 1.0);
    float depth = 1.0 / (2.1 - screen.y);
    vec2 ground = vec2(from_lamp.x * 9.0, 26.0) * depth;

    vec2 even = mod(ground, PITCH) - PITCH * 0.5;
    vec2 odd = mod(ground - PITCH * 0.5, PITCH) - PITCH * 0.5;
    vec2 within = dot(even, even) < dot(odd, odd) ? even : odd;
    vec2 tile = floor((ground - within) / PITCH * 2.0 + 0.5);
    float luck = fract(sin(dot(tile, vec2(12.9898, 78.233))) * 437.585);
    float rim = 0.5 - max(abs(within.x), dot(abs(within), PITCH * 0.5));
    float face = smoothstep(0.018, 0.034, rim);
    float bevel = face * (1.0 - smoothstep(0.04, 0.075, rim)) * within.y;

    float light = exp(-dot(from_lamp, from_lamp) * 0.55);
    float seen = (1.0 - smoothstep(-0.5, 0.95, screen.y)) * (0.16 + 0.84 * light);
    vec3 paint = mix(middle * (0.75 + 0.6 * luck), accent * 0.5, step(0.93, luck) * 0.45);
    vec3 tiles = mix(edge * 0.7, paint * (1.0 + 1.1 * bevel), face);
    // A little noise hides the bands in so dark a gradient.
    float grain = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) / 255.0;
    vec3 lit = mix(mix(edge, middle, light * 0.85), tiles, seen * 0.8);
    colour = vec4(mix(edge, lit, smoothstep(-1.25, -0.3, screen.y)) + grain, 1.0);
}
