#version 330
// Endless Siege's board. With FOG defined, cloud lies over whatever `sight` leaves dark.
uniform vec3 dark;
uniform vec3 light;
// Where the camera's origin falls within the pattern, which repeats.
uniform vec2 phase;
// Pixels to a square.
uniform float zoom;
in vec2 board;
in vec2 screen;
out vec4 colour;

#ifdef FOG
uniform vec3 mist;
uniform sampler2D sight;
// The south-west corner of `sight`, and one over its size, in squares.
uniform vec4 sight_area;
uniform sampler2D clouds;
uniform float cloud_span;
#endif

void main() {
    vec2 place = board + phase + 0.5;
    // From -0.5 to 0.5 and back every two squares, so that edges blend over exactly one pixel.
    vec2 wave = abs(fract(place * 0.5 + 0.25) * 2.0 - 1.0) - 0.5;
    vec2 side = clamp(wave * zoom * 2.0, -1.0, 1.0);
    vec3 ground = mix(dark, light, 0.5 - 0.5 * side.x * side.y);

#ifdef FOG
    float seen = texture(sight, (board - sight_area.xy) * sight_area.zw).r;
    float cloud = texture(clouds, place / cloud_span).r;
    vec3 fog = mix(ground * 0.4, mist, 0.5 * cloud * cloud + 0.04);
    // Light fades slowly through the cloud, and quickly at the edge of sight, so that both show.
    float spill = smoothstep(0.0, 0.6, seen * (1.6 - cloud));
    float lit = 0.5 * (spill + smoothstep(0.4, 0.9, seen));
    ground = mix(fog, ground * 1.28, lit);
#endif

    colour = vec4(ground * (1.06 - 0.2 * dot(screen, screen)), 1.0);
}
