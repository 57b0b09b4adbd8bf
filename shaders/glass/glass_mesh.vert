// Places a quad of the mesh that carries a pane's mist and film.

#include "glass/pane.glsl"

uniform float aspect;

in vec2 corner;
out vec2 uv;         // Over the flat glass, v up.
out vec4 glass_axes; // Its x and y, as directions in the frame.

void main() {
    vec2 at = vec2(corner.x, 1.0 - corner.y) * extent;
    Patch around = patch_at(at, aspect);
    uv = corner;
    glass_axes = vec4(in_frame(around, vec2(1.0, 0.0)), in_frame(around, vec2(0.0, 1.0)));
    gl_Position = lifted(at, around);
}
