#version 330
uniform sampler2D sheet;
in vec2 uv;
out vec4 colour;

void main() {
    colour = texture(sheet, uv);
}
