// The soft layer, stretched over the viewport.

uniform sampler2D picture;
#ifdef PANE
uniform vec4 viewport;
#else
in vec2 uv;
#endif

void main() {
#ifdef PANE
    vec2 uv = (gl_FragCoord.xy - viewport.xy) / viewport.zw;
#endif
    frag_colour = texture(picture, uv);
}
