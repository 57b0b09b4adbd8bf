// Places a lamp that the game gave in the surround, on a quad two lamp cells wide.

#include "constants.glsl"

in vec2 place;  // A screen position.
in vec3 light;  // In cells of white.
in vec2 corner;
flat out vec3 peak;
out vec2 from_centre;

void main() {
    vec2 in_frame = vec2(place.x, 1.0 - place.y) + corner / LAMP_CELLS;
    peak = light;
    from_centre = corner;
    gl_Position = vec4((in_frame - 0.5) * (2.0 / (1.0 + 2.0 * SURROUND_MARGIN)), 0.0, 1.0);
}
