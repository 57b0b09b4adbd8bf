// The unit square over the viewport, at the far plane.
layout(location = 0) in vec2 corner;
uniform mat4 to_world;
out vec3 ray;

void main() {
    gl_Position = vec4(corner * 2.0 - 1.0, 1.0, 1.0);
    ray = (to_world * gl_Position).xyz;
}
