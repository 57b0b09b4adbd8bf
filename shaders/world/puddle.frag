// A puddle: a Fresnel mirror over darkened ground, with a damp margin. See standing_water.glsl for the terms.
// Without PER_PIXEL the sky's reflection comes from the corners, and only the lamps' is sharp.
#ifndef PER_PIXEL
#define FEW_LAMPS
#endif
#include "world/standing_water.glsl"

const float DARKENING = 0.4;

in vec3 surface;
in vec2 bed_uv;
in float fade;
in vec4 corner_reflection;

void main() {
#ifdef PER_PIXEL
    vec4 mirror = reflection(surface, vec2(0.0));
#else
    vec4 mirror = corner_reflection;
    mirror.rgb += lamps_seen(surface, unit(surface) * vec3(1.0, -1.0, 1.0), LAMP_SHARPNESS) * mirror.a;
#endif
    float depth = depth_at(bed_uv);
    mirror *= flooded(depth, fwidth(depth));
    float damp = smoothstep(-DAMP_MARGIN * min(4.0 * wetness, 1.0), 2.0 * DAMP_MARGIN, depth) * DARKENING;
    frag_colour = vec4(mirror.rgb, mirror.a + damp * (1.0 - mirror.a)) * fade;
}
