// Rings add the difference between what tilted and level water reflect, so that they cross one another.
#include "world/pool.glsl"

const float STEEPEST = 0.34;
const float LEAST_MIRROR = 0.35;
const float CALM_MIDDLE = 0.3;  // the share of the radius that the rings have left behind

in vec3 surface;
in vec4 rough_level;
in vec4 within_and_place;
flat in vec3 strengths_and_rings;

void main() {
    float away = max(length(within_and_place.xy), 1e-4);
    float band = clamp((away - CALM_MIDDLE) / (1.0 - CALM_MIDDLE), 0.0, 1.0);
    float in_puddle = flooded(depth_at(within_and_place.zw), 0.0);
    float strength = mix(strengths_and_rings.y, strengths_and_rings.x, in_puddle) * 4.0 * band * (1.0 - band);
    // Short waves run fastest, so the rings crowd toward the front. Two parabolas stand in for a sine.
    float phase = fract(strengths_and_rings.z * band * (0.5 + 0.5 * band)) * 2.0 - 1.0;
    float wave = 4.0 * phase * (abs(phase) - 1.0);

    vec3 tilted = mirrored(surface, within_and_place.xy / away * wave * strength * STEEPEST).rgb;
#if EXACT
    vec4 level = mirrored(surface, vec2(0.0));
    vec3 change = tilted - level.rgb;
#else
    // Known only at the corners, which is cheaper: so the difference counts only where the water does tilt.
    vec4 level = rough_level;
    vec3 change = (tilted - level.rgb) * min(4.0 * strength * abs(wave), 1.0);
#endif
    // Blending cannot subtract. So it darkens the water by the share of the reflection that is lost, as far
    // as that reflection makes up the water's colour, and adds back what that takes from the other channels.
    vec3 loss = max(-change, 0.0) / (level.rgb + 1e-3);
    float lost = max(loss.r, max(loss.g, loss.b));
    frag_colour = vec4(max(change + lost * level.rgb, 0.0), lost * mix(LEAST_MIRROR, 1.0, level.a));
}
