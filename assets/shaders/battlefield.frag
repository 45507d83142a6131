#version 330
// The Campaign's field, in its frame. One pass costs far less than a picture over a sky.
uniform vec3 edge;
uniform vec3 middle;
uniform vec3 ground;
// The field's south-west corner, and its side in squares.
uniform vec2 corner;
uniform float side;
in vec2 board;
in vec2 screen;
out vec4 colour;

void main() {
    vec2 at = board - corner;
    vec2 beyond = abs(at - side / 2.0) - side / 2.0;
    float away = max(beyond.x, beyond.y);
    float light = max(0.0, 1.0 - dot(screen, screen) * 0.6);
    vec3 sky = mix(edge, middle, light * light);
    vec3 frame = ground * (abs(away - 0.1) < 0.018 ? 1.2 : 0.55);

    // Every square is a little lighter or darker than its like, and so is each tuft in it.
    vec2 square = floor(at);
    vec2 tuft = floor(at * 4.0);
    float wear = fract(dot(square, square.yx * 0.37 + vec2(0.7549, 0.5698)));
    float lot = fract(dot(tuft, tuft.yx * 0.731 + vec2(0.7549, 0.5698)) * 1.618);
    vec2 within = (fract(at * 4.0) - 0.5) * vec2(1.0, 2.2);
    float fleck = step(lot, 0.1) * step(dot(within, within), 0.06);
    vec3 field = ground * (0.97 + 0.15 * mod(square.x + square.y, 2.0) + 0.05 * wear + 0.2 * fleck);

    colour = vec4(away < 0.0 ? field : away < 0.28 ? frame : sky, 1.0);
}
