// Sums up the lamps in the small copy, whose alpha is the brightness that they give. See night.glsl.
// Lower half: their light. Upper half: its moments in x and y, the area that they touch, and the background.

uniform sampler2D scene;
uniform float encoded;  // 1 if the scene is encoded for display, 0 if it is linear light.

in vec2 uv;

const vec2 TAP = vec2(1.0 / 128.0, 1.0 / 64.0);  // Four by four taps fill a texel here.

void main() {
    vec2 centre = vec2(uv.x, fract(uv.y * 2.0));
    vec3 light = vec3(0.0);
    vec4 spread = vec4(0.0);
    for (float j = -1.5; j < 2.0; j += 1.0) {
        for (float i = -1.5; i < 2.0; i += 1.0) {
            vec2 at = centre + vec2(i, j) * TAP;
            vec4 texel = max(textureLod(scene, at, 0.0), 0.0);
            float brightness = max(dot(texel.rgb, vec3(1.0 / 3.0)), 1e-6);
            vec3 tint = texel.rgb / brightness;
            tint = encoded > 0.5 ? tint * tint : tint;
            vec3 lamp = tint * (3.0 * texel.a / max(tint.r + tint.g + tint.b, 1e-6));
            light += lamp;
            spread += vec4(at * texel.a, min(texel.a * 8.0, 1.0), max(brightness - texel.a, 0.0));
        }
    }
    frag_colour = (uv.y < 0.5 ? vec4(light, 0.0) : spread) / 16.0;
}
