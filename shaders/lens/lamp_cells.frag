// Which of the scene's light is from lamps, on a grid of LAMP_CELLS.
// Colour: the lamp's light above its background. Alpha: the share of the cell's light that this is.
//
// A lamp has a core that is bright enough, and is small every way. A painted line goes on to both sides, and a
// wall or an icon is too large. A glow around the core lets a larger lamp count. Areas are in cells.

#include "constants.glsl"
#include "lens/sky.glsl"

uniform sampler2D picture;  // The small copy. Alpha is the share that is bright enough.
uniform float level;        // The mip level whose texels are the size of a cell.
uniform float clipped;      // 1 if the frame stops at white, so that by day a lamp looks like white paint.

in vec2 uv;

const vec2 GLOW = vec2(0.45, 0.9);  // The light around a core, over the core's own.
const vec2 LINE = vec2(0.1, 0.3);   // The core on both sides, over that in the middle...
const vec2 FRINGE = vec2(0.4, 0.7); // ...and the same of the light, which tells a line's dim edge.
const float LEAST_CORE = 0.4;       // A lamp with less of its light than this in its core is dimmer.

vec4 cell(vec2 away) {
    return textureLod(picture, uv + away / LAMP_CELLS, level);
}

float grey(vec3 colour) {
    return dot(colour, vec3(1.0 / 3.0));
}

// The light that runs on from here in one direction, as that of a bar does from its end.
float running(vec2 way) {
    return grey(min(min(cell(way), cell(2.0 * way)), min(cell(3.0 * way), cell(4.0 * way))).rgb);
}

void main() {
    float night = 1.0 - clipped * daylight();
    vec4 own = cell(vec2(0.0));
    // Four cells lie under each of these taps.
    float near = cell(vec2(0.5)).a + cell(vec2(-0.5)).a + cell(vec2(0.5, -0.5)).a + cell(vec2(-0.5, 0.5)).a;
    float pairs = night * near > 0.0 ? 12.0 : 0.0;

    // The other cells of the 5x5 block around it, in opposite pairs.
    vec4 inner = own, whole = own;
    vec3 background = own.rgb;
    float beside = 0.0, light_beside = 0.0, core = own.a;
    for (float nth = 0.5; nth < pairs; nth++) {
        float row = floor(nth / 5.0);
        vec2 away = vec2(floor(nth - 5.0 * row), row) - 2.0;
        vec4 one = cell(away), other = cell(-away);
        float outer = step(1.5, max(abs(away.x), abs(away.y)));
        whole += one + other;
        inner += (one + other) * (1.0 - outer);
        background = min(background, min(one.rgb, other.rgb));
        beside = max(beside, min(one.a, other.a) * outer);
        light_beside = max(light_beside, min(grey(one.rgb), grey(other.rgb)) * outer);
        core = max(core, max(one.a, other.a) * (1.0 - outer));
    }

    vec2 way = vec2(1.0, 0.0);
    for (float nth = 0.5; nth < pairs / 3.0; nth++) {
        light_beside = max(light_beside, running(way));
        way = vec2(-way.y, way.x);
    }

    float glow = grey(whole.rgb - 25.0 * background) / max(whole.a, 1e-6) - 1.0;
    float allowed = mix(GLOWING_LAMP_AREA, 1.0, clipped * (1.0 - smoothstep(GLOW.x, GLOW.y, glow)));
    float area = max(inner.a, 0.6 * whole.a) / allowed;
    float fringe = (light_beside - grey(background)) / max(grey(own.rgb - background), 1e-6);
    float core_share = inner.a / max(grey(inner.rgb - 9.0 * background), 1e-6);

    // Each test runs from 0 to 1, so that a lamp does not flicker on its margin.
    float has_core = smoothstep(0.0, LEAST_LAMP_AREA, inner.a);
    float is_large = smoothstep(LAMP_AREA.x, LAMP_AREA.y, area);
    float is_line = smoothstep(LINE.x, LINE.y, beside / max(core, 1e-6));
    float is_fringe = smoothstep(FRINGE.x, FRINGE.y, fringe);
    float is_intense = min(core_share / LEAST_CORE + 1.0 - clipped, 1.0);
    float lamp = night * has_core * is_intense * (1.0 - is_large) * (1.0 - is_line) * (1.0 - is_fringe);
    vec3 light = min((own.rgb - background) * lamp, LARGEST_HALF_FLOAT);
    frag_colour = vec4(light, grey(light) / max(grey(own.rgb), 1e-9));
}
