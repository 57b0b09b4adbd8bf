// A square that faces the camera, round one lamp.
const float RADIUS = 2.6;  // metres

layout(location = 0) in vec2 corner;
uniform vec3 lamp;
uniform mat4 view;
uniform mat4 projection;
out vec2 from_centre;

void main() {
    from_centre = corner * 2.0 - 1.0;
    gl_Position = projection * (view * vec4(lamp, 1.0) + vec4(from_centre * RADIUS, 0.0, 0.0));
}
