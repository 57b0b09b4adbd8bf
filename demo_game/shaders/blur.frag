// Motion blur and a long lens's shallow focus, from a small copy of the scene. Alpha is how wide the blur is.
#include "depth.glsl"
uniform sampler2D picture;
uniform mat4 to_earlier;  // from this frame's clip space to that of when the shutter opened
uniform vec2 focus;       // one over the distance in focus, and the blur's radius for each unit off it
uniform float aspect, taps;
uniform float in_full;    // the width of blur at which alpha is 1
in vec2 uv;
out vec4 colour;

// Lengths are shares of the frame's height.
const float LONGEST = 0.045, WIDEST = 0.011;
const float KEEPS_GRAIN = 0.74;  // motion alone leaves some of the sharper copy, whose streaks tell the speed
const mat2 GOLDEN_TURN = mat2(-0.737, 0.675, -0.675, -0.737);

vec4 read(vec2 away) {
    vec4 tap = texture(picture, uv + away / vec2(aspect, 1));
    return vec4(tap.rgb, 1) * (tap.a * tap.a + 0.002);  // bikes have no alpha, and so do not bleed
}

void main() {
    float depth = texture(scene_depth, uv).r;
    vec4 earlier = to_earlier * vec4(vec3(uv, depth) * 2.0 - 1.0, 1);
    vec2 travel = (earlier.xy / earlier.w * 0.5 + 0.5 - uv) * vec2(aspect, 1);
    float far = length(travel) + 1e-6;
    travel *= min(1.0, LONGEST / far);
    float disc = min(abs(nearness(depth) - focus.x) * focus.y, WIDEST);

    vec4 sum = vec4(0);
    vec2 spoke = disc * vec2(0.8, 0.6) / sqrt(0.5 * taps);
    for (float i = 0.5; i < 0.5 * taps; i++) {
        float out_by = i / taps;
        vec2 away = travel * out_by + spoke * sqrt(i);
        // A shutter that opens and shuts softly: an even one would show each letter twice.
        sum += (read(away) + read(-away)) * (0.6 - out_by);
        spoke = GOLDEN_TURN * spoke;
    }
    colour = vec4(sum.rgb / sum.a, min(far / in_full, KEEPS_GRAIN) + 3.0 * disc / in_full);
}
