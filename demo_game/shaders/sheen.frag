// What the road mirrors, at the mirror's size. A rough wet road draws each reflection out into an upright
// streak, the longer the higher its source; a puddle hardly does. Alpha is the roughness.
// See lighting.glsl for the terms.
#include "lighting.glsl"
uniform sampler2D road_map, mirror;
uniform vec2 map_scale;
uniform vec2 reach;  // the longest streak, in texels: upright in the world, however the camera rolls
uniform float flood_level;
in vec2 uv, light_share;  // uv is in metres across the track and along it
out vec4 colour;

const vec3 SODIUM = vec3(1.3, 0.9, 0.5);

// Approximate. White stands for a lamp.
vec3 inverse_tone_map(vec3 shown) {
    float level = dot(shown, vec3(0.45, 0.4, 0.15));
    return shown * shown * (0.52 / (1.0 - (0.85 + 0.1 * lamp_power * lamp_power) * level * level * level));
}

void main() {
    vec3 road = texture(road_map, uv * map_scale + vec2(0.5, 0)).rgb;
    float lowness = road.r, roughness = road.g, sheen = road.b;
    float puddle = smoothstep(0.0, 0.12, lowness - flood_level);
    vec2 streak = reach * mix(1.7 - 1.3 * sheen, 0.14, puddle);
    vec2 last = vec2(textureSize(mirror, 0) - 1);
    // Nearly the same along a row, so that what noise there is reads as ripples.
    float jitter = abs(2.0 * fract(0.382 * gl_FragCoord.y + 0.4 * lowness + 0.02 * gl_FragCoord.x) - 1.0);
    vec4 sum = vec4(0);
    for (int i = 0; i < TAPS; i++) {
        float t = (float(i) + jitter) * (2.0 / float(TAPS)) - 1.0;
        t *= abs(t);
        vec4 tap = texelFetch(mirror, ivec2(clamp(gl_FragCoord.xy + t * streak, vec2(0), last)), 0);
        float spread = 0.2 + 0.8 * tap.a;
        sum += vec4(inverse_tone_map(tap.rgb), 1) * max(spread - 0.8 * abs(t), 0.0) / (spread * spread);
    }
    // Rough tarmac also catches some of every lamp around it.
    vec3 reflection = mix((sum.rgb / sum.a + 0.2 * sheen * lamps(light_share)) * sheen, 1.05 * sum.rgb / sum.a, puddle);
    // Eight bits clip a lamp to white, so in the tunnel its colour is put back.
    reflection *= mix(vec3(1), SODIUM, in_tunnel(light_share));
    colour = vec4(sqrt(reflection / SHEEN_RANGE), roughness * (1.0 - 0.85 * puddle));
}
