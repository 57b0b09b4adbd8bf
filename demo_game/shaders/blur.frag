// Motion blur and a long lens's shallow focus, from a small copy of the scene. Alpha is how wide the blur is.
#include "depth.glsl"
uniform sampler2D picture;
uniform mat4 to_earlier;  // from this frame's clip space to that of when the shutter opened
uniform float inverse_focus;  // one over the distance that is in focus
uniform float aperture;   // the blur's radius for each unit of inverse depth away from that
uniform float aspect;
uniform float full_blur;  // the width of blur at which alpha is 1
in vec2 uv;
out vec4 colour;

// Lengths are shares of the frame's height.
const float LONGEST = 0.045, WIDEST = 0.011;
const float MOST_MOTION_BLUR = 0.74;  // under 1, since the streaks of the sharper copy convey speed
const float GOLDEN_ANGLE = 2.4;

vec4 read(vec2 offset) {
    vec4 tap = texture(picture, uv + offset / vec2(aspect, 1));
    return vec4(tap.rgb, 1) * (tap.a * tap.a + 0.002);  // bikes have no alpha, and so do not bleed
}

void main() {
    float depth = texture(scene_depth, uv).r;
    vec4 earlier = to_earlier * vec4(vec3(uv, depth) * 2.0 - 1.0, 1);
    vec2 travel = (earlier.xy / earlier.w * 0.5 + 0.5 - uv) * vec2(aspect, 1) + 1e-7;
    float travelled = length(travel);
    float disc = min(abs(inverse_depth(depth) - inverse_focus) * aperture, WIDEST);

    // Taps are evenly spaced along the motion, and zigzag across it. Any that bunched would show letters twice.
    vec2 direction = travel / max(travelled, 1e-12);
    vec2 along = direction * length(vec2(min(travelled, LONGEST), 2.0 * disc)), across = vec2(direction.y, -direction.x) * disc;
    vec4 sum = vec4(0);
    for (int i = 0; i < TAPS / 2; i++) {
        float share = (float(i) + 0.5) / float(TAPS);
        vec2 offset = along * share + across * 0.7 * sin(GOLDEN_ANGLE * (float(i) + 0.2));
        sum += (read(offset) + read(-offset)) * (0.65 - share);
    }
    colour = vec4(sum.rgb / sum.a, min(travelled / full_blur, MOST_MOTION_BLUR) + 3.0 * disc / full_blur);
}
