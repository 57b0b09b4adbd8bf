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

const float LAMPS = 3.0 * LAMP_REGIONS.x * LAMP_REGIONS.y;
const float FAR = 1e4;
const float PI = 3.14159265;
const float NUMBERS = 32.0;  // More than there are lamps.

struct Disc {
    vec3 light;
    vec2 centre;
};

// What all of a drop's discs share.
vec2 middle;    // Of its view.
float relief;
float spread;   // This takes the light of a cell to that of a disc, but for the curvature.
float radius;   // In disc radii.

// `nth` is the middle of the lamp's column in the list.
Disc disc_of(float nth) {
    vec3 light = textureLod(lamps, vec2(nth / LAMPS, 0.25), 0.0).rgb;
    vec2 lamp = from_uv(textureLod(lamps, vec2(nth / LAMPS, 0.75), 0.0).xy);
    // Clipping leaves only a lamp's size to go by, and a small one is seldom as much fainter as that.
    light *= mix(1.0, inversesqrt(dot(light, vec3(1.0 / 3.0)) / USUAL_LAMP + 0.1), clipped);

    vec2 offset = (ray_through(middle + (lamp - middle) / max(gain, 0.01)) - ray_through(middle)) / relief;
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
    return Disc(light, offset * (-SNELL_RIM * bend * radius));
}

// One number that sorts by the disc's light, and whose remainder says which lamp it is. 0: too faint to draw.
// Sorting whole discs would take more registers than a Raspberry Pi has.
float sort_key(float nth) {
    float light = dot(disc_of(nth).light, vec3(1.0));
    return light > faintest ? floor(4096.0 * log2(light / faintest)) * NUMBERS + nth : 0.0;
}

void main() {
    Sprite sprite = this_sprite(blur);
    middle = view_centre(sprite.centre);
    relief = max(abs(sprite.slope.x), 0.01);
    radius = sprite.sharpness;
    // A rivulet makes no discs.
    spread = brightness * sprite.opacity * max(radius * radius, 1.0)
        * float(is_drop()) * aspect / (LAMP_CELLS.x * LAMP_CELLS.y)
        * FRAME_TANGENT * FRAME_TANGENT / (PI * relief * relief * max(gain.x * gain.y, 0.01));
    float lit = 0.0;  // A region with any lamp has a first one. By day there are none to go through.
    for (float nth = 0.5; nth < LAMPS; nth += 3.0) {
        lit += dot(textureLod(lamps, vec2(nth / LAMPS, 0.25), 0.0).rgb, vec3(1.0));
    }
    float count = spread * lit > 0.0 ? LAMPS : 0.0;

    // The eight largest keys, in falling order. A new one pushes each smaller one a place along.
    vec4 first = vec4(0.0), second = vec4(0.0);
    for (float nth = 0.5; nth < count; nth++) {
        float key = sort_key(nth);
        second = max(second, min(vec4(first.w, second.xyz), key));
        first = max(first, min(vec4(key, first.xyz), key));
    }

    vec2 low = vec2(FAR), high = vec2(-FAR);  // The box around the centres of the discs.
    float y[8];
    for (int i = 0; i < 8; i++) {
        Disc disc = Disc(vec3(0.0), vec2(0.0));
        if (first.x > 0.0) {
            disc = disc_of(mod(first.x, NUMBERS));
            low = min(low, disc.centre);
            high = max(high, disc.centre);
        }
        discs[i] = vec4(disc.light, disc.centre.x);
        y[i] = disc.centre.y;
        first = vec4(first.yzw, second.x);
        second = vec4(second.yzw, 0.0);
    }
    rows[0] = vec4(y[0], y[1], y[2], y[3]);
    rows[1] = vec4(y[4], y[5], y[6], y[7]);
    pixel = mix(low, high, 0.5 + 0.5 * corner) + corner * sqrt(1.0 + 2.0 * EDGE_COVERAGE / sharpness);
    uv = to_uv(sprite.centre + pixel * blur);
    gl_Position = low.x <= high.x ? vec4(uv * 2.0 - 1.0, 0.0, 1.0) : vec4(2.0, 2.0, 0.0, 1.0);
}
