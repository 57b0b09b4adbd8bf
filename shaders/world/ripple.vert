// A corner of the square of water that one impact's rings have reached. `radius` is theirs, in metres, and
// strengths run from 0 to 1. See standing_water.glsl for the other terms.
#include "world/camera.glsl"
#include "world/standing_water.glsl"

const float PIXELS_PER_RING = 3.5;
const float MOST_RINGS = 3.5;

in vec3 offset;
in float radius;
in vec2 uv;
in float puddle_strength;
in float film_strength;  // on wet ground that has no puddle

out vec3 surface;  // the offset of this point
out vec4 corner_reflection;  // what the water would reflect with no ripple
out vec2 from_centre;  // in radii
out vec2 bed_uv;
flat out float in_puddle;  // the two strengths, as drawn
flat out float on_film;
flat out float rings;

void main() {
    from_centre = QUAD_CORNER;
    surface = offset + vec3(from_centre.x, 0.0, from_centre.y) * radius;
    bed_uv = uv + from_centre * radius / PATTERN_SIZE;
    corner_reflection = reflection(surface, vec2(0.0));
    gl_Position = on_the_ground(surface);

    // Far ripples get fewer, wider rings, since finer ones would fall between the pixels.
    float foreshortening = abs(unit(offset).y);
    float pixels = foreshortening * pixels_at(offset, radius);
    in_puddle = puddle_strength * min(pixels, 1.0);
    on_film = film_strength * min(pixels, 1.0);
    rings = clamp(pixels / PIXELS_PER_RING, 1.0, MOST_RINGS);
}
