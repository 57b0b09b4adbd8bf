// Rings add the difference between what tilted and level water reflect, so that they cross one another.
// See ripple.vert for the inputs. Without PER_PIXEL the level reflection comes from the corners.
#include "world/standing_water.glsl"

const float STEEPEST = 0.34;  // slope
const float LEAST_MIRROR = 0.35;
const float CALM_MIDDLE = 0.3;  // the share of the radius that the rings have left behind

in vec3 surface;
in vec4 corner_reflection;
in vec2 from_centre;
in vec2 bed_uv;
flat in float in_puddle;
flat in float on_film;
flat in float rings;

void main() {
    float radial = max(length(from_centre), 1e-4);
    float band = clamp((radial - CALM_MIDDLE) / (1.0 - CALM_MIDDLE), 0.0, 1.0);
    float strength = mix(on_film, in_puddle, flooded(depth_at(bed_uv), 0.0)) * 4.0 * band * (1.0 - band);
    // Short waves run fastest, so the rings crowd toward the front. Two parabolas stand in for a sine.
    float phase = fract(rings * band * (0.5 + 0.5 * band)) * 2.0 - 1.0;
    float wave = 4.0 * phase * (abs(phase) - 1.0);

    vec3 tilted = reflection(surface, from_centre / radial * wave * strength * STEEPEST).rgb;
#ifdef PER_PIXEL
    vec4 level = reflection(surface, vec2(0.0));
    vec3 change = tilted - level.rgb;
#else
    // The interpolated reflection is inexact, so the difference counts only where the water does tilt.
    vec4 level = corner_reflection;
    vec3 change = (tilted - level.rgb) * min(4.0 * strength * abs(wave), 1.0);
#endif
    // Blending cannot subtract. So it darkens the water by the share of the reflection that is lost, as far
    // as that reflection makes up the water's colour, and adds back what that takes from the other channels.
    vec3 loss = max(-change, 0.0) / (level.rgb + 1e-3);
    float lost = max(loss.r, max(loss.g, loss.b));
    frag_colour = vec4(max(change + lost * level.rgb, 0.0), lost * mix(LEAST_MIRROR, 1.0, level.a));
}
