// The surround: the small copy in the middle, and around it the frame's edge fading into sky or ground.

#include "constants.glsl"
#include "lens/sky.glsl"

uniform sampler2D picture;  // The small copy.
uniform sampler2D lamps;    // From lamp_cells.frag.
uniform float aspect;
uniform vec3 up;            // The world's: its parts to the right, down the frame, and ahead.
uniform float crescent;
uniform float lamp_gain;    // What is added of the found lamps' light. -1 takes it all away.
uniform float coarsest_level;

in vec2 uv;

void main() {
    vec2 in_frame = (uv - 0.5) * (1.0 + 2.0 * SURROUND_MARGIN) + 0.5;
    vec2 nearest = clamp(in_frame, 0.0, 1.0);
    float beyond = min(length(in_frame - nearest) / SURROUND_FADE, 1.0);

    // The edge is blurred as it is carried outward, or it would show as streaks.
    vec3 light = textureLod(picture, nearest, floor(sqrt(beyond) * coarsest_level + 0.5)).rgb;
    if (lamp_gain != 0.0 && beyond == 0.0) {
        float lamp_share = textureLod(lamps, (floor(in_frame * LAMP_CELLS) + 0.5) / LAMP_CELLS, 0.0).a;
        light *= max(1.0 + lamp_gain * lamp_share, 0.0);
    }

    vec3 ray = normalize(vec3((in_frame - 0.5) * vec2(aspect, -1.0) * FRAME_TANGENT, 1.0));
    float above_horizon = smoothstep(HORIZON.x, HORIZON.y, dot(ray, up));
    vec3 outside = mix(light * GROUND_LIGHT, sky_and_ground().rgb, above_horizon);
    light = mix(light, outside, crescent * smoothstep(0.0, 1.0, beyond));
    frag_colour = vec4(min(light, LARGEST_HALF_FLOAT), 1.0);
}
