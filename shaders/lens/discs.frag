// Adds the discs that discs.vert placed.

#include "constants.glsl"
#include "lens/discs.glsl"
#include "lens/glass.glsl"

flat in vec4 discs[8];
flat in vec4 rows[2];
in vec2 pixel;
in vec2 uv;

vec3 disc(vec4 lamp, float y) {
    vec2 from_centre = pixel - vec2(lamp.w, y);
    float coverage = clamp((1.0 - dot(from_centre, from_centre)) * (0.5 * sharpness) + EDGE_COVERAGE, 0.0, 1.0);
    return lamp.rgb * (coverage * coverage);  // Squared, so that the edge is an even ramp once it is encoded.
}

void main() {
    vec3 light = disc(discs[0], rows[0].x) + disc(discs[1], rows[0].y)
        + disc(discs[2], rows[0].z) + disc(discs[3], rows[0].w)
        + disc(discs[4], rows[1].x) + disc(discs[5], rows[1].y)
        + disc(discs[6], rows[1].z) + disc(discs[7], rows[1].w);
#ifdef ENCODE
    float peak = max(light.r, max(light.g, light.b));
    float level = sqrt(min(peak, BRIGHTEST_DISC) + NIGHT_GREY * NIGHT_GREY) - NIGHT_GREY;
    light = sqrt(light / max(peak, 1e-9)) * level;
#endif
    frag_colour = vec4(light * on_glass(uv), 0.0);
}
