// In the close view the sky is far out of focus: a ring of samples from a coarse level blurs it.
#include "light.glsl"

const float BLUR = 0.016;  // radians
const float COARSE_LEVEL = 3.0;

uniform samplerCube sky;
in vec3 ray;
out vec4 colour;

void main() {
#if TAPS == 1
    colour = vec4(texture(sky, ray).rgb, 1.0);
#else
    vec3 sum = vec3(0.0);
    for (int i = 0; i < TAPS; i++) {
        float angle = 6.2831853 * (float(i) + 0.3) / float(TAPS);
        sum += textureLod(sky, normalize(ray) + vec3(cos(angle), sin(angle), 0.0) * BLUR, COARSE_LEVEL).rgb;
    }
    colour = vec4(sum / float(TAPS), 1.0);
#endif
    colour.rgb = mix(colour.rgb, haze, mist * max(1.0 - 1.5 * abs(normalize(ray).y), 0.2));
}
