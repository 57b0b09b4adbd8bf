// Finds where each lamp's image lies in a drop, and how much light it carries.
//
// The image is nearly a point, and the aperture spreads a point into a flat disc. A lamp far from the drop's
// own place is imaged near the rim, where the drop gathers little of it.

#include "lens/optics.glsl"
#include "lens/sprite.glsl"
#include "lens/discs.glsl"

uniform sampler2D lamps;  // From lamp_list.frag.
uniform float brightness;
uniform float clipped;    // 1 if the frame stops at white.
uniform float faintest;   // A disc that is fainter than this is not drawn.

flat out vec4 discs[8];  // The brightest discs: the colour of each, and the x of its centre...
flat out vec4 rows[2];   // ...and the y. Places are in disc radii from the drop's centre.
out vec2 pixel;
out vec2 uv;

const vec2 TOTAL_REFLECTION = vec2(0.5, 0.66);
const float USUAL_LAMP = 0.4;  // Its light, in cells of white.
const float LAMPS = 3.0 * LAMP_REGIONS.x * LAMP_REGIONS.y;
const float FAR = 1e4;
const float PI = 3.14159265;

void main() {
    Sprite sprite = this_sprite(blur);
    vec2 own = sprite.centre, centre = view_centre(own);
    float relief = max(abs(sprite.slope.x), 0.01);
    // This takes the light of a cell to that of a disc, but for the curvature. A rivulet makes no discs.
    float spread = brightness * sprite.opacity * max(sprite.sharpness * sprite.sharpness, 1.0)
        * float(is_drop()) * aspect / (LAMP_CELLS.x * LAMP_CELLS.y)
        * FRAME_TANGENT * FRAME_TANGENT / (PI * relief * relief * max(gain.x * gain.y, 0.01));
    float lit = 0.0;  // A region with any lamp has a first one. By day there are none to go through.
    for (float nth = 0.5; nth < LAMPS; nth += 3.0) {
        lit += dot(textureLod(lamps, vec2(nth / LAMPS, 0.25), 0.0).rgb, vec3(1.0));
    }
    float count = spread * lit > 0.0 ? LAMPS : 0.0;

    vec4 found[8];
    float found_y[8];
    for (int i = 0; i < 8; i++) {
        found[i] = vec4(0.0);
        found_y[i] = 0.0;
    }
    for (float nth = 0.5; nth < count; nth++) {
        vec3 light = textureLod(lamps, vec2(nth / LAMPS, 0.25), 0.0).rgb;
        vec2 lamp = from_uv(textureLod(lamps, vec2(nth / LAMPS, 0.75), 0.0).xy);
        // Clipping leaves only a lamp's size to go by, and a small one is seldom as much fainter as that.
        light *= mix(1.0, inversesqrt(dot(light, vec3(1.0 / 3.0)) / USUAL_LAMP + 0.1), clipped);

        vec2 offset = (ray_through(centre + (lamp - centre) / max(gain, 0.01)) - ray_through(centre)) / relief;
        float bend = inversesqrt(dot(offset, offset) + SNELL_KNEE);
        float area = SNELL_RIM * SNELL_RIM * SNELL_KNEE * bend * bend * bend * bend;
        light *= spread * area * (1.0 - smoothstep(TOTAL_REFLECTION.x, TOTAL_REFLECTION.y, length(offset)));
#ifdef TINTED
        light *= tint;
#endif
#ifdef ENCODE
        // Rolling off by the strongest channel keeps a bright disc's colour from clipping to white. Done for
        // each pixel, it would also undo the smoothing of the edge.
        light /= 1.0 + max(light.r, max(light.g, light.b)) / BRIGHTEST_DISC;
#endif
        vec2 image = offset * (-SNELL_RIM * bend * sprite.sharpness);
        vec4 disc = vec4(light, image.x);
        // It sinks to its rank by swapping, since an index that varies is slow, or not allowed.
        for (int i = 0; i < 8; i++) {
            if (dot(disc.rgb - found[i].rgb, vec3(1.0)) > 0.0) {
                vec4 other = found[i];
                float other_y = found_y[i];
                found[i] = disc;
                found_y[i] = image.y;
                disc = other;
                image.y = other_y;
            }
        }
    }

    vec2 low = vec2(FAR), high = vec2(-FAR);  // The box around the centres of the discs.
    for (int i = 0; i < 8; i++) {
        bool seen = dot(found[i].rgb, vec3(1.0)) > faintest;
        discs[i] = seen ? found[i] : vec4(0.0);
        low = seen ? min(low, vec2(found[i].w, found_y[i])) : low;
        high = seen ? max(high, vec2(found[i].w, found_y[i])) : high;
    }
    rows[0] = vec4(found_y[0], found_y[1], found_y[2], found_y[3]);
    rows[1] = vec4(found_y[4], found_y[5], found_y[6], found_y[7]);
    pixel = mix(low, high, 0.5 + 0.5 * corner) + corner * sqrt(1.0 + 2.0 * EDGE_COVERAGE / sharpness);
    uv = to_uv(own + pixel * blur);
    gl_Position = low.x <= high.x ? vec4(uv * 2.0 - 1.0, 0.0, 1.0) : vec4(2.0, 2.0, 0.0, 1.0);
}
