// Motion blur and a long lens's shallow focus, from a small copy of the scene. Alpha is how wide the blur is.
#include "depth.glsl"
uniform sampler2D picture;
uniform mat4 to_earlier;  // from this frame's clip space to that of when the shutter opened
uniform vec2 focus;       // one over the distance in focus, and the blur's radius for each unit off it
uniform float aspect;
uniform float in_full;    // the width of blur at which alpha is 1
in vec2 uv;
out vec4 colour;

// Lengths are shares of the frame's height.
const float LONGEST = 0.045, WIDEST = 0.011;
const float KEEPS_GRAIN = 0.74;  // motion alone leaves some of the sharper copy, whose streaks tell the speed
const float GOLDEN_ANGLE = 2.4;

vec4 read(vec2 away) {
    vec4 tap = texture(picture, uv + away / vec2(aspect, 1));
    return vec4(tap.rgb, 1) * (tap.a * tap.a + 0.002);  // bikes have no alpha, and so do not bleed
}

void main() {
    float depth = texture(scene_depth, uv).r;
    vec4 earlier = to_earlier * vec4(vec3(uv, depth) * 2.0 - 1.0, 1);
    vec2 travel = (earlier.xy / earlier.w * 0.5 + 0.5 - uv) * vec2(aspect, 1) + 1e-7;
    float far = length(travel);
    float disc = min(abs(nearness(depth) - focus.x) * focus.y, WIDEST);

    // Taps are evenly spaced along the motion, and zigzag across it. Any that bunched would show letters twice.
    vec2 way = travel / max(far, 1e-12);
    vec2 along = way * length(vec2(min(far, LONGEST), 2.0 * disc)), across = vec2(way.y, -way.x) * disc;
    vec4 sum = vec4(0);
    for (int i = 0; i < TAPS / 2; i++) {
        float out_by = (float(i) + 0.5) / float(TAPS);
        vec2 away = along * out_by + across * 0.7 * sin(GOLDEN_ANGLE * (float(i) + 0.2));
        sum += (read(away) + read(-away)) * (0.65 - out_by);
    }
    colour = vec4(sum.rgb / sum.a, min(far / in_full, KEEPS_GRAIN) + 3.0 * disc / in_full);
}
