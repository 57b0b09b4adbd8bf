// Sums up the lamps in the small copy, whose alpha is the brightness of what is bright enough to be one.
// Each pixel is the mean over a region of 8x8 cells, and the frame has 4x2 regions. See night.glsl.
// Lower half: the lamps' light, and that brightness. Upper half: the light's moments in x and y, the area of
// what is bright but no lamp, and how far it is night.

uniform sampler2D scene;
uniform float encoded;  // 1 if the scene is encoded for display, 0 if it is linear light.
uniform float scene_width;
uniform vec2 daylight;  // Over this range of background brightness, bright pixels stop being lamps.

const vec2 TAP = vec2(1.0 / 128.0, 1.0 / 64.0);  // A cell is four of these each way.
const float CELLS = 8.0;
const float LARGEST_HALF_FLOAT = 65504.0;

float level;  // The scene's mip level whose texels are the size of a cell.

float background() {
    vec4 sum = vec4(0.0);
    for (float nth = 0.5; nth < 32.0; nth++) {
        sum += textureLod(scene, vec2(fract(nth / 8.0), (floor(nth / 8.0) + 0.5) / 4.0), level + 1.0) / 32.0;
    }
    return dot(sum, vec4(vec3(1.0 / 3.0), -1.0));
}

// How bright it is on both sides of a point.
float across(vec2 centre, vec2 reach) {
    return min(textureLod(scene, centre + reach * TAP, level).a, textureLod(scene, centre - reach * TAP, level).a);
}

// 1 if the cell's brightness is a lamp's. A lamp is small every way, while a painted line, or the edge of the
// sky, goes on to both sides.
float is_lamp(vec2 centre, float brightness) {
    float beside = max(
        max(across(centre, vec2(7.0, 0.0)), across(centre, vec2(0.0, 7.0))),
        max(across(centre, vec2(5.0, 5.0)), across(centre, vec2(5.0, -5.0))));
    float alone = 1.0 - smoothstep(0.1, 0.35, beside / max(brightness, 1e-9));
    // Where brightness stops at 1, a wide average of it also tells how large a thing is.
    return alone * (1.0 - encoded * smoothstep(0.04, 0.09, textureLod(scene, centre, level + 2.0).a));
}

vec4 cell(vec2 centre, bool upper) {
    vec4 light = vec4(0.0);
    vec3 spread = vec3(0.0);
    for (int j = 0; j < 2; j++) {
        for (int i = 0; i < 2; i++) {
            vec2 at = centre + (2.0 * vec2(i, j) - 1.0) * TAP;
            vec4 texel = max(textureLod(scene, at, max(level - 2.0, 0.0)), 0.0) / 4.0;
            vec3 tint = encoded > 0.5 ? texel.rgb * texel.rgb : texel.rgb;
            light += vec4(tint * (3.0 / max(tint.r + tint.g + tint.b, 1e-12)), 1.0) * texel.a;
            spread += vec3(at * texel.a, min(texel.a * 8.0, 1.0 / 4.0));
        }
    }
    float lamp = is_lamp(centre, light.a);
    return upper ? vec4(spread * vec3(lamp, lamp, 1.0 - lamp), 0.0) : light * vec4(vec3(lamp), 1.0);
}

void main() {
    level = max(log2(scene_width * 4.0 * TAP.x), 0.0);
    vec2 region = mod(floor(gl_FragCoord.xy), vec2(4.0, 2.0));
    bool upper = gl_FragCoord.y > 2.0;
    float night = 1.0 - smoothstep(daylight.x, daylight.y, background());
    float cells = night > 0.0 ? CELLS * CELLS : 0.0;  // By day there is nothing to look for.
    vec4 sum = vec4(0.0);
    for (float nth = 0.5; nth < cells; nth++) {
        float row = floor(nth / CELLS);
        sum += cell((region * CELLS + vec2(nth - row * CELLS, row + 0.5)) * (4.0 * TAP), upper);
    }
    frag_colour = min(sum / (CELLS * CELLS), LARGEST_HALF_FLOAT) + vec4(0.0, 0.0, 0.0, upper ? night : 0.0);
}
