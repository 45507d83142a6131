#version 330
uniform vec3 edge;
uniform vec3 middle;
in vec2 screen;
out vec4 colour;

void main() {
    float light = max(0.0, 1.0 - dot(screen, screen) * 0.6);
    // A little noise hides the bands in so dark a gradient.
    float grain = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) / 255.0;
    colour = vec4(mix(edge, middle, light * light) + grain, 1.0);
}
