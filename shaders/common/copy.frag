// Part of a texture, stretched over the viewport.

uniform sampler2D picture;
uniform vec4 part;  // x, y, width and height, from 0 to 1

in vec2 uv;

void main() {
    frag_colour = texture(picture, part.xy + uv * part.zw);
}
