// Finds where each lamp's image lies in a drop, and how much light it carries.
//
// The image is nearly a point, and the aperture spreads a point into a flat disc. Lamps are taken by region,
// 4x2 over the frame: two in one region would give discs that all but coincide.

#include "sprite.glsl"
#include "optics.glsl"
#include "night.glsl"

uniform float blur;        // The radius of a disc.
uniform float brightness;
uniform float encoded;     // 1 if the frame is encoded for display, 0 if it is linear light.
uniform float faintest;    // A drop whose discs together are fainter than this is not drawn.

out vec4 discs[8];   // Each disc's colour, and the pixel's x from its centre...
out vec4 rows[2];    // ...and the pixel's y, in disc radii.
out vec2 uv;

// A fit to Snell's law on a 60 degree drop: offset o comes from RIM o / sqrt(o^2 + KNEE) of the radius.
// render/cells.py has the same fit.
const float RIM = 0.92;
const float KNEE = 0.057;
const vec2 TOTAL_REFLECTION = vec2(0.5, 0.66);
const float USUAL_LAMP = 0.003;  // Its share of a region.
const float PI = 3.14159265;

void main() {
    vec2 from_centre = corner * (RIM * water.z + 1.1 * blur);
    vec2 own = pose.xy * own_share(pose.xy, water.x);
    vec2 ray = ray_in_water(own, water.x);
    // A region is an eighth of the frame. This takes its mean light to that of a disc, but for the curvature.
    float spread = brightness * night() * water.w * (aspect / 8.0) * water.z * water.z
        * FRAME_TANGENT * FRAME_TANGENT / (PI * blur * blur * max(gain.x * gain.y, 0.01));

    float total = 0.0;
    for (int row = 0; row < 2; row++) {
        for (int column = 0; column < 4; column++) {
            vec2 region = (vec2(column, row) + 0.5) / 4.0;
            vec3 light = textureLod(lamps, region, 3.0).rgb;
            vec2 moments = textureLod(lamps, region + vec2(0.0, 0.5), 3.0).xy;
            float mean = max(dot(light, vec3(1.0 / 3.0)), 1e-9);
            vec2 lamp = from_uv(moments / mean);
            // Clipping leaves only a lamp's size to go by, and a small one is seldom as much fainter as that.
            light *= encoded > 0.5 ? inversesqrt(mean / USUAL_LAMP + 0.01) : 1.0;
            vec2 offset = (ray_through(own + (lamp - own) / max(gain, 0.01)) - ray) / water.x;

            float bend = inversesqrt(dot(offset, offset) + KNEE);
            float area = RIM * RIM * KNEE * bend * bend * bend * bend;
            light *= spread * area * (1.0 - smoothstep(TOTAL_REFLECTION.x, TOTAL_REFLECTION.y, length(offset)));
            vec2 pixel = (from_centre + offset * (RIM * bend * water.z)) / blur;
            discs[row * 4 + column] = vec4(light, pixel.x);
            rows[row][column] = pixel.y;
            total += light.r + light.g + light.b;
        }
    }
    uv = to_uv(pose.xy + from_centre);
    gl_Position = total > faintest ? vec4(uv * 2.0 - 1.0, 0.0, 1.0) : vec4(2.0, 2.0, 0.0, 1.0);
}
