// The wall of water that an impact throws up: it rises, flares into points, and sinks back.
#include "world/scene.glsl"
#include "world/glow.glsl"
#include "world/grid.glsl"

const float POINTS = 10.0;
const float WIDEST = 2.6;  // in radii of the drop
const float TALLEST = 2.6;
const float FLARE = 0.55;

in vec3 offset;
in float radius;
in float progress;
in float blow;
in float opacity;

out vec3 surface;
out vec3 outward;
out vec2 up_and_round;  // 1 at the rim's dips, and counting the points
flat out vec4 shine;

void main() {
    vec2 place = grid_place();
    float turned = place.x + radius * 1e6;  // no two crowns alike
    vec3 side = vec3(cos(turned), 0.0, sin(turned));
    float uneven = 1.0 + 0.12 * sin(3.0 * place.x) + 0.1 * sin(4.0 * place.x + 1.0);
    float height = TALLEST * blow * sin(PI * pow(max(progress, 0.0), 0.6)) * uneven;
    float flare = FLARE * (0.3 + progress);
    float width = 0.8 + WIDEST * sqrt(progress) * (0.5 + 0.5 * blow) + flare * height * place.y * place.y;
    float foot = 0.5 * pow(max(1.0 - place.y, 0.0), 4.0);  // the wall curves out into the water at its foot

    surface = offset + (side * (width + foot) + vec3(0.0, height * place.y, 0.0)) * radius;
    outward = side + vec3(0.0, 6.0 * foot - 2.0 * flare * place.y, 0.0);
    up_and_round = vec2(place.y, float(grid_column()) / grid.x * POINTS);
    shine = vec4(glow(offset), opacity * (1.0 - smoothstep(0.75, 1.0, progress)));
    gl_Position = to_clip * vec4(surface, 1.0);
}
