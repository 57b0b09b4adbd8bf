// The outline of one hollow in the ground.
#include "world/scene.glsl"

in vec3 offset;
in vec2 place;
in float opacity;

out vec3 surface;
out vec3 place_and_opacity;

void main() {
    surface = offset;
    place_and_opacity = vec3(place, opacity);
    gl_Position = on_the_ground(offset);
}
