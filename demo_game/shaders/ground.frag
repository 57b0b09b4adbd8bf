// Wet tarmac, kerbs and grass: their own colour, and the sheen by Fresnel's law, both broken up by stones.
// See lighting.glsl for the terms. `sheen` is what sheen.frag drew, and `range` is in metres.
#include "lighting.glsl"
uniform sampler2D grain, sheen;
uniform vec2 pixel;
uniform float wetness;
in vec2 uv;  // metres across the track and along it
in float gloss, stripes;
in vec3 lit;
in vec4 fog;
in float range;
out vec4 colour;

const vec2 GRAIN_SCALE = vec2(0.5, 0.2);
const float KERB_STRIPES = 0.4;  // pairs a metre

void main() {
    vec4 reflection = texture(sheen, gl_FragCoord.xy * pixel);
    float rough = reflection.a;
    float stones = (texture(grain, uv * GRAIN_SCALE).r - 0.5) * rough;

    float stripe = (abs(fract(uv.y * KERB_STRIPES) - 0.5) - 0.25) / (KERB_STRIPES * fwidth(uv.y) + 0.004);
    vec3 white = vec3(0.9 * lit.r + 4.0 * lit.b);
    vec3 base = mix(lit, white, stripes * clamp(stripe + 0.5, 0.0, 1.0));
    base *= (0.5 + rough + stones * (4.0 - 2.4 * gloss)) * (1.0 + gloss * (0.9 - 1.25 * wetness));

    float edge = range / (range + 1.15 * eye.y), squared = edge * edge;
    float fresnel = (0.045 + 0.8 * squared * squared * edge) * gloss * (0.12 + 0.88 * wetness);
    vec3 light = mix(base, reflection.rgb * reflection.rgb * SHEEN_RANGE * (1.0 + 2.6 * stones), fresnel);
    colour = vec4(tone_map(light * fog.a + fog.rgb), 1);
}
