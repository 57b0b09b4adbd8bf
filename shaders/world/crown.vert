// The wall of water that an impact throws up: it rises, flares into points, and sinks back.
// `radius` is the drop's, in metres. `progress` through its life and the impact's `strength` run from 0 to 1.
#include "world/camera.glsl"
#include "world/glow.glsl"
#include "world/grid.glsl"

const float POINTS = 10.0;
const float WIDEST = 2.6;  // in radii of the drop
const float TALLEST = 2.6;
const float FLARE = 0.55;

in vec3 offset;
in float radius;
in float progress;
in float strength;
in float opacity;

out vec3 surface;  // the offset of this point
out vec3 outward;
out float up;  // 0 at the foot, 1 at the tips of the points
out float around;  // counts the points
flat out vec3 rim_colour;
flat out float alpha;

void main() {
    float angle = grid_angle();
    up = grid_along();
    float turned = angle + radius * 1e6;  // no two crowns alike
    vec3 side = vec3(cos(turned), 0.0, sin(turned));
    float uneven = 1.0 + 0.12 * sin(3.0 * angle) + 0.1 * sin(4.0 * angle + 1.0);
    float height = TALLEST * strength * sin(PI * pow(max(progress, 0.0), 0.6)) * uneven;
    float flare = FLARE * (0.3 + progress);
    float width = 0.8 + WIDEST * sqrt(progress) * (0.5 + 0.5 * strength) + flare * height * up * up;
    float foot = 0.5 * pow(max(1.0 - up, 0.0), 4.0);  // the wall curves out into the water at its foot

    surface = offset + (side * (width + foot) + vec3(0.0, height * up, 0.0)) * radius;
    outward = side + vec3(0.0, 6.0 * foot - 2.0 * flare * up, 0.0);
    around = float(grid_column()) / grid.x * POINTS;
    rim_colour = glow(offset);
    alpha = opacity * (1.0 - smoothstep(0.75, 1.0, progress));
    gl_Position = to_clip * vec4(surface, 1.0);
}
