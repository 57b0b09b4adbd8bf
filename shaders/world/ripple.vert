// The square of water that one impact's rings have reached.
#include "world/scene.glsl"
#include "world/pool.glsl"

const float PIXELS_PER_RING = 3.5;
const float MOST_RINGS = 3.5;

in vec3 offset;
in float radius;
in vec2 place;
in vec2 strengths;

out vec3 surface;
out vec4 rough_level;  // what the water would reflect with no ripple
out vec4 within_and_place;
flat out vec3 strengths_and_rings;

void main() {
    vec2 within = QUAD_CORNER;
    surface = offset + vec3(within.x, 0.0, within.y) * radius;
    within_and_place = vec4(within, place + within * radius / PATTERN_SIZE);
    rough_level = mirrored(surface, vec2(0.0));
    gl_Position = on_the_ground(surface);

    // Far ripples get fewer, wider rings, since finer ones would fall between the pixels.
    float squash = abs(unit(offset).y);
    float pixels = squash * pixels_at(offset, radius);
    strengths_and_rings = vec3(strengths * min(pixels, 1.0), clamp(pixels / PIXELS_PER_RING, 1.0, MOST_RINGS));
}
