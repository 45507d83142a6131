#version 330
// Endless Siege's board. With FOG defined, cloud lies over what white does not see.
uniform vec3 dark;
uniform vec3 light;
// Whether the camera's origin is in an odd column, and an odd row.
uniform vec2 parity;
// Pixels to a square.
uniform float zoom;
in vec2 board;
in vec2 screen;
out vec4 colour;

#ifdef FOG
uniform vec3 mist;
// A texel for each square: 1 in sight, and under the fog the thickness of the cloud, up to a half.
uniform sampler2D sight;
// The south-west corner of `sight`, and one over its size, in squares.
uniform vec4 sight_area;
#endif

void main() {
    vec2 place = board + parity + 0.5;
    // From -0.5 to 0.5 and back every two squares, so that edges blend over exactly one pixel.
    vec2 wave = abs(fract(place * 0.5 + 0.25) * 2.0 - 1.0) - 0.5;
    vec2 side = clamp(wave * zoom * 2.0, -1.0, 1.0);
    vec3 ground = mix(dark, light, 0.5 - 0.5 * side.x * side.y);

#ifdef FOG
    float level = texture(sight, (board - sight_area.xy) * sight_area.zw).r;
    vec3 fog = ground * (0.3 + 0.4 * level) + mist * min(level, 0.5);
    ground = mix(fog, ground * 1.28, smoothstep(0.4, 1.0, level));
#endif

    colour = vec4(ground * (1.06 - 0.2 * dot(screen, screen)), 1.0);
}
