// Motion blur, and a long lens's shallow focus, at half size. Premultiplied by how much blur there is,
// so that what is sharp keeps its full resolution.
#include "frame.glsl"
uniform mat4 to_earlier;  // from this frame's clip space to that of when the shutter opened
uniform vec2 focus;       // one over the distance in focus, and pixels of blur for each unit off it
in vec2 uv;
out vec4 colour;

const float LONGEST = 0.035, WIDEST = 0.007;  // of the frame's height

void main() {
    vec2 pixel = uv * scene_size;
    float depth = texelFetch(scene_depth, texel_at(pixel), 0).r;
    vec4 earlier = to_earlier * vec4(vec3(uv, depth) * 2.0 - 1.0, 1);
    vec2 travel = (earlier.xy / earlier.w * 0.5 + 0.5 - uv) * scene_size;
    travel *= min(1.0, LONGEST * scene_size.y / (length(travel) + 1e-4));
    float disc = min(abs(nearness(depth) - focus.x) * focus.y, WIDEST) * scene_size.y;

    float jitter = fract(dot(gl_FragCoord.xy, vec2(0.5, 0.25)) + 0.125 * mod(gl_FragCoord.y, 2.0));
    vec2 spoke = disc * vec2(0.8, 0.6);
    vec4 sum = vec4(0);
    for (int i = 0; i < TAPS; i++) {
        vec4 tap = texelFetch(scene, texel_at(pixel + travel * ((float(i) + jitter) / float(TAPS) - 0.5) + spoke), SAMPLES > 0 ? i & 3 : 0);
        sum += vec4(tap.rgb, 1) * tap.a;  // bikes have no alpha, and so do not bleed
        spoke = mat2(-0.737, 0.675, -0.675, -0.737) * spoke * (1.0 - 0.7 / float(TAPS));  // the golden angle
    }
    float blur = smoothstep(1.5, 4.5, length(travel) + 2.0 * disc) * texelFetch(scene, texel_at(pixel), 0).a;
    colour = sum / max(sum.a, 0.01) * blur;
}
