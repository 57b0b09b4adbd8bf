// Smooths the scene's edges, and lays the half-size veil of blur, spray and glow over it.
#include "frame.glsl"
uniform sampler2D veil;
in vec2 uv;
out vec4 colour;

const float VIGNETTE = 0.45;
const float LAMP_GAIN = 14.0;  // the lens is given the lamps at nearer their true brightness

#if SAMPLES
vec3 smooth_edged() {
    vec3 sum = vec3(0);
    for (int i = 0; i < SAMPLES; i++) sum += texelFetch(scene, ivec2(uv * scene_size), i).rgb;
    return sum / float(SAMPLES);
}
#elif FULL_SIZE
// Averages along each edge, after Lottes's FXAA. Each pixel of a 2x2 block reads one corner of the 4x4 around
// it, and the derivatives share those out: one fetch finds the edge instead of four.
vec3 smooth_edged() {
    vec2 outward = vec2(ivec2(gl_FragCoord.xy) & 1) * 2.0 - 1.0;
    float corner = dot(texelFetch(scene, texel_at(uv * scene_size + outward), 0).rgb, vec3(0.4, 0.5, 0.1));
    vec2 along = vec2(-dFdy(corner), dFdx(corner)), size = abs(along);
    vec2 reach = 0.42 * along / (min(size.x, size.y) + 0.33 * max(size.x, size.y) + 0.02) / scene_size;
    return 0.5 * (texture(scene, uv + reach).rgb + texture(scene, uv - reach).rgb);
}
#else
vec3 smooth_edged() { return texture(scene, uv).rgb; }
#endif

void main() {
    vec4 over = texture(veil, uv);
#if !FULL_SIZE
    over.rgb += LAMP_GAIN * max(over.rgb - 1.0, 0.0);
#endif
    colour = vec4((smooth_edged() * (1.0 - over.a) + over.rgb) * (1.0 - VIGNETTE * dot(uv - 0.5, uv - 0.5)), 1);
}
