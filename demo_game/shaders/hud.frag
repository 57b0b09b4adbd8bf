// A tinted picture, premultiplied on the way out.
uniform sampler2D picture;
flat in vec4 tint;
in vec2 uv;
out vec4 colour;

void main() {
    vec4 texel = texture(picture, uv) * tint;
    colour = vec4(texel.rgb * texel.a, texel.a);
}
