// Sums up the lamps in the small copy, whose alpha is the brightness of what is bright enough to be one.
// Lower half: their light, and that brightness. Upper half: the light's moments in x and y, the area of what
// is bright but no lamp, and the background. See night.glsl.

uniform sampler2D scene;
uniform float encoded;  // 1 if the scene is encoded for display, 0 if it is linear light.
uniform float level;    // The scene's mip level whose texels are the size of those here.

in vec2 uv;

const vec2 TAP = vec2(1.0 / 128.0, 1.0 / 64.0);  // A texel here is four of these each way.

// How bright it is on both sides of a point.
float across(vec2 centre, vec2 reach) {
    return min(textureLod(scene, centre + reach * TAP, level).a, textureLod(scene, centre - reach * TAP, level).a);
}

void main() {
    vec2 centre = vec2(uv.x, fract(uv.y * 2.0));
    vec4 light = vec4(0.0);
    vec4 spread = vec4(0.0);
    for (int j = 0; j < 2; j++) {
        for (int i = 0; i < 2; i++) {
            vec2 at = centre + (2.0 * vec2(i, j) - 1.0) * TAP;
            vec4 texel = max(textureLod(scene, at, 0.0), 0.0) / 4.0;
            vec3 tint = encoded > 0.5 ? texel.rgb * texel.rgb : texel.rgb;
            light += vec4(tint * (3.0 / max(tint.r + tint.g + tint.b, 1e-12)), 1.0) * texel.a;
            float background = max(dot(texel.rgb, vec3(1.0 / 3.0)) - texel.a, 0.0);
            spread += vec4(at * texel.a, min(texel.a * 8.0, 1.0 / 4.0), background);
        }
    }
    // A lamp is small every way. A painted line, or the edge of the sky, goes on to both sides.
    float beside = max(
        max(across(centre, vec2(7.0, 0.0)), across(centre, vec2(0.0, 7.0))),
        max(across(centre, vec2(5.0, 5.0)), across(centre, vec2(5.0, -5.0))));
    float lamp = 1.0 - smoothstep(0.1, 0.35, beside / max(light.a, 1e-9));
    // Where brightness stops at 1, a wide average of it also tells how large a thing is.
    lamp *= 1.0 - encoded * smoothstep(0.04, 0.09, textureLod(scene, centre, level + 2.0).a);
    frag_colour = uv.y < 0.5 ? light * vec4(vec3(lamp), 1.0) : spread * vec4(lamp, lamp, 1.0 - lamp, 1.0);
}
