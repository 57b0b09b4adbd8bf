// Finds where each lamp's image lies in a drop, and how much light it carries.
//
// The image is nearly a point, and the aperture spreads a point into a flat disc. Lamps are taken by region,
// 4x2 over the frame: two in one region would give discs that all but coincide.

#include "sprite.glsl"
#include "optics.glsl"
#include "night.glsl"
#include "disc.glsl"

uniform float blur;        // The radius of a disc.
uniform float brightness;
uniform float faintest;    // A disc that is fainter than this is not drawn.

flat out vec4 discs[8];  // Each disc's colour, and the x of its centre...
flat out vec4 rows[2];   // ...and the y. Places are in disc radii from the drop's centre.
out vec2 pixel;
out vec2 uv;

// A fit to Snell's law on a 60 degree drop: offset o comes from RIM o / sqrt(o^2 + KNEE) of the radius.
// render/cells.py has the same fit.
const float RIM = 0.92;
const float KNEE = 0.057;
const vec2 TOTAL_REFLECTION = vec2(0.5, 0.66);
const float USUAL_LAMP = 0.003;  // Its share of a region.
const float FAR = 1e4;
const float PI = 3.14159265;

struct Disc {
    vec3 light;
    vec2 centre;
};

Disc disc_of(vec2 region, float spread) {
    vec3 light = textureLod(lamps, region, 0.0).rgb;
    float mean = max(dot(light, vec3(1.0 / 3.0)), 1e-9);
    vec2 lamp = from_uv(textureLod(lamps, region + vec2(0.0, 0.5), 0.0).xy / mean);
    // Clipping leaves only a lamp's size to go by, and a small one is seldom as much fainter as that.
    light *= encoded > 0.5 ? inversesqrt(mean / USUAL_LAMP + 0.01) : 1.0;

    vec2 own = pose.xy * own_share(pose.xy, water.x);
    vec2 offset = (ray_through(own + (lamp - own) / max(gain, 0.01)) - ray_in_water(own, water.x)) / water.x;
    float bend = inversesqrt(dot(offset, offset) + KNEE);
    float area = RIM * RIM * KNEE * bend * bend * bend * bend;
    light *= spread * area * (1.0 - smoothstep(TOTAL_REFLECTION.x, TOTAL_REFLECTION.y, length(offset)));
    // Rolling off by the strongest channel keeps a bright disc's colour from clipping to white. Done for each
    // pixel, it would also undo the smoothing of the edge.
    light /= 1.0 + encoded * max(light.r, max(light.g, light.b)) / BRIGHTEST_DISC;
    return Disc(light, offset * (-RIM * bend * water.z / blur));
}

void main() {
    // A region is an eighth of the frame. This takes its mean light to that of a disc, but for the curvature.
    float spread = brightness * night() * water.w * (aspect / 8.0) * water.z * water.z
        * FRAME_TANGENT * FRAME_TANGENT / (PI * blur * blur * max(gain.x * gain.y, 0.01));
    float regions = spread > 0.0 ? 8.0 : 0.0;  // By day there are none to go through.

    vec2 low = vec2(FAR), high = vec2(-FAR);  // The box around the centres of the discs.
    for (int i = 0; i < 8; i++) {
        discs[i] = vec4(0.0);
    }
    rows[0] = rows[1] = vec4(0.0);
    for (float nth = 0.5; nth < regions; nth++) {
        Disc disc = disc_of(vec2(fract(nth / 4.0), (floor(nth / 4.0) + 0.5) / 4.0), spread);
        if (dot(disc.light, vec3(1.0)) > faintest) {
            // The others move along to make room, since an index that varies is slow, or not allowed.
            for (int i = 7; i > 0; i--) {
                discs[i] = discs[i - 1];
            }
            discs[0] = vec4(disc.light, disc.centre.x);
            rows[1] = vec4(rows[0].w, rows[1].xyz);
            rows[0] = vec4(disc.centre.y, rows[0].xyz);
            low = min(low, disc.centre);
            high = max(high, disc.centre);
        }
    }
    pixel = mix(low, high, 0.5 + 0.5 * corner) + corner * sqrt(1.0 + 2.0 * EDGE_COVER / sharpness);
    uv = to_uv(pose.xy + pixel * blur);
    gl_Position = low.x <= high.x ? vec4(uv * 2.0 - 1.0, 0.0, 1.0) : vec4(2.0, 2.0, 0.0, 1.0);
}
