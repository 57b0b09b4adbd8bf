// Resolves the scene, and lays the smaller veil of blur, spray and glow over it.
#include "frame.glsl"
uniform sampler2D veil;
in vec2 uv;
out vec4 colour;

const float VIGNETTE = 0.45;
const float LAMP_GAIN = 14.0;  // the lens is given the lamps at nearer their true brightness

#if SAMPLES
vec3 resolved() {
    vec3 sum = vec3(0);
    for (int i = 0; i < SAMPLES; i++) sum += texelFetch(scene, ivec2(uv * scene_size), i).rgb;
    return sum / float(SAMPLES);
}
#else
vec3 resolved() { return texture(scene, uv).rgb; }
#endif

void main() {
    vec4 over = texture(veil, uv);
#if !FULL_SIZE
    over.rgb += LAMP_GAIN * max(over.rgb - 1.0, 0.0);
#endif
    colour = vec4((resolved() * (1.0 - over.a) + over.rgb) * (1.0 - VIGNETTE * dot(uv - 0.5, uv - 0.5)), 1);
}
