// The list of lamps: a column for each, with its light in the lower row and its place, in uv, in the upper.
//
// Each of the frame's LAMP_REGIONS has three: its brightest cell, and the two brightest that stand apart from
// those before by place or by colour. Every lit cell gives its light to the nearest, so none is lost.

#include "constants.glsl"

uniform sampler2D lamps;  // From lamp_cells.frag.

const vec2 CELLS = LAMP_CELLS / LAMP_REGIONS;
const vec2 APART = vec2(1.5, 2.5);  // In cells.
const float OTHER_COLOUR = 2.5;     // The cells that a wholly different colour counts for.

struct Lamp {
    vec2 cell;
    vec3 light;
};

vec2 first_cell;

Lamp lamp_in(float nth) {
    float row = floor(nth / CELLS.x);
    vec2 cell = first_cell + vec2(nth - row * CELLS.x, row + 0.5);
    return Lamp(cell, textureLod(lamps, cell / LAMP_CELLS, 0.0).rgb);
}

float total(vec3 light) {
    return light.r + light.g + light.b + 1e-12;
}

float gap(Lamp one, Lamp other) {
    vec3 tints = one.light / total(one.light) - other.light / total(other.light);
    return distance(one.cell, other.cell) + OTHER_COLOUR * length(tints);
}

Lamp brightest(float count, Lamp first, Lamp second) {
    Lamp best = Lamp(vec2(-1e3), vec3(0.0));
    float most = 1e-9;
    for (float nth = 0.5; nth < count; nth++) {
        Lamp lamp = lamp_in(nth);
        float score = total(lamp.light) * smoothstep(APART.x, APART.y, min(gap(lamp, first), gap(lamp, second)));
        if (score > most) {
            best = lamp;
            most = score;
        }
    }
    return best;
}

void main() {
    float region = floor(gl_FragCoord.x / 3.0), rank = floor(gl_FragCoord.x - 3.0 * region);
    float row = floor((region + 0.5) / LAMP_REGIONS.x);
    first_cell = vec2(region - row * LAMP_REGIONS.x, row) * CELLS;

    // Most regions are dark, and a filtered tap tells that of four cells.
    float lit = 0.0;
    for (float y = 1.0; y < CELLS.y; y += 2.0) {
        for (float x = 1.0; x < CELLS.x; x += 2.0) {
            lit += textureLod(lamps, (first_cell + vec2(x, y)) / LAMP_CELLS, 0.0).a;
        }
    }
    float count = lit > 0.0 ? CELLS.x * CELLS.y : 0.0;

    Lamp none = Lamp(vec2(-1e3), vec3(0.0));
    Lamp first = brightest(count, none, none);
    Lamp second = brightest(count, first, none);
    Lamp third = brightest(count, first, second);

    vec3 light = vec3(0.0);
    vec2 moment = vec2(0.0);
    for (float nth = 0.5; nth < count; nth++) {
        Lamp lamp = lamp_in(nth);
        vec3 gaps = vec3(gap(lamp, first), gap(lamp, second), gap(lamp, third));
        float nearest = gaps.x <= min(gaps.y, gaps.z) ? 0.0 : gaps.y <= gaps.z ? 1.0 : 2.0;
        lamp.light *= float(nearest == rank);
        light += lamp.light;
        moment += lamp.cell * dot(lamp.light, vec3(1.0));
    }
    vec3 shown = gl_FragCoord.y < 1.0 ? light : vec3(moment / (total(light) * LAMP_CELLS), 0.0);
    frag_colour = vec4(min(shown, LARGEST_HALF_FLOAT), 1.0);
}
