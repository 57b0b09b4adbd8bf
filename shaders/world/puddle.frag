// A puddle: a Fresnel mirror over darkened ground, with a damp margin.
#include "world/pool.glsl"

const float DARKENING = 0.4;

in vec3 surface;
in vec3 place_and_opacity;

void main() {
    float depth = depth_at(place_and_opacity.xy);
    vec4 mirror = mirrored(surface, vec2(0.0)) * flooded(depth, fwidth(depth));
    float damp = smoothstep(-DAMP_MARGIN * min(4.0 * wetness, 1.0), 2.0 * DAMP_MARGIN, depth) * DARKENING;
    frag_colour = vec4(mirror.rgb, mirror.a + damp * (1.0 - mirror.a)) * place_and_opacity.z;
}
