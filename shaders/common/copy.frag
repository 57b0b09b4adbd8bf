// A texture, stretched over the viewport.

uniform sampler2D picture;

in vec2 uv;

void main() {
    frag_colour = texture(picture, uv);
}
