// How a drop looks when it is too small or too fast to resolve. An `offset` is in metres from the eye.
#include "world/lamps.glsl"
#include "world/unit.glsl"

const float GLINT_GAIN = 1.15;
const float FORWARD = 0.6;  // a drop scatters most light forward, so rain shines most in front of a lamp
const float SIDEWAYS = 0.5;
const float BRIGHTEST_LAMPLIGHT = 3.0;
const float OPACITY = 1.4;
const float BLUR_FADE = 0.3;  // 1 would be physically correct, which takes a thousand times as many drops

uniform vec3 glint;  // the cubemap's mean colour, weighted to its bright parts

vec3 lamplight(vec3 offset) {
    vec3 ray = unit(offset);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < LAMPS; i++) {
        vec3 to_lamp = lamp_offsets[i] - offset;
        float squared = dot(to_lamp, to_lamp) + 0.25;
        // Henyey and Greenstein's phase function.
        float spread = 1.0 + FORWARD * FORWARD - 2.0 * FORWARD * dot(ray, to_lamp) * inversesqrt(squared);
        float phase = (1.0 - FORWARD * FORWARD) * inversesqrt(spread) / spread;
        sum += lamp_colours[i] * (SIDEWAYS + phase) / squared;
    }
    return sum / (1.0 + max(sum.r, max(sum.g, sum.b)) / BRIGHTEST_LAMPLIGHT);
}

vec3 glow(vec3 offset) {
    return glint * GLINT_GAIN + lamplight(offset);
}

// `coverage` is the share of the exposure for which the drop covers one point.
float blurred_opacity(float coverage) {
    return OPACITY * pow(coverage, BLUR_FADE);
}
