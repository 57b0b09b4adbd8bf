// The layer, stretched over the viewport.

uniform sampler2D picture;
uniform vec4 viewport;

void main() {
    frag_colour = texture(picture, (gl_FragCoord.xy - viewport.xy) / viewport.zw);
}
