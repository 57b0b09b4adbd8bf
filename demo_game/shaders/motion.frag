// Motion blur, and a long lens's shallow focus, at reduced size. Premultiplied by how much blur there is,
// so that what is sharp keeps its full resolution.
#include "frame.glsl"
uniform mat4 to_earlier;  // from this frame's clip space to that of when the shutter opened
uniform vec2 focus;       // one over the distance in focus, and pixels of blur for each unit off it
in vec2 uv;
out vec4 colour;

const float LONGEST = 0.004 * float(TAPS), WIDEST = 0.0026 * sqrt(float(TAPS));  // of the frame's height
const float FOOTPRINT = 0.8;                  // pixels: taps spread at least this far, or lines would be jagged
const mat2 GOLDEN_TURN = mat2(-0.737, 0.675, -0.675, -0.737);

vec4 read(vec2 pixel, int tap) {
#if SAMPLES
    return texelFetch(scene, texel_at(pixel), tap % SAMPLES);
#else
    return texture(scene, pixel / scene_size);
#endif
}

void main() {
    vec2 pixel = uv * scene_size;
    float depth = texelFetch(scene_depth, ivec2(pixel), 0).r;
    vec4 earlier = to_earlier * vec4(vec3(uv, depth) * 2.0 - 1.0, 1);
    vec2 travel = (earlier.xy / earlier.w * 0.5 + 0.5 - uv) * scene_size;
    travel *= min(1.0, LONGEST * scene_size.y / (length(travel) + 1e-4));
    float disc = min(abs(nearness(depth) - focus.x) * focus.y, WIDEST) * scene_size.y;

    vec2 spoke = (disc + FOOTPRINT) * vec2(0.8, 0.6);
    vec4 sum = vec4(0);
    for (int i = 0; i < TAPS; i++) {
        vec4 tap = read(pixel + travel * ((float(i) + 0.5) / float(TAPS) - 0.5) + spoke, i);
        sum += vec4(tap.rgb, 1) * tap.a;  // bikes have no alpha, and so do not bleed
        spoke = GOLDEN_TURN * spoke * (1.0 - 0.6 / float(TAPS));
    }
    float blur = smoothstep(2.5, 7.0, length(travel) + 2.5 * disc) * texelFetch(scene, ivec2(pixel), 0).a;
    colour = sum / max(sum.a, 0.01) * blur;
}
