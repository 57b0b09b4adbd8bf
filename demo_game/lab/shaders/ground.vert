// The unit square, laid flat and carried along under the camera.
const float REACH = 400.0;  // metres

layout(location = 0) in vec2 corner;
uniform mat4 to_clip;
uniform vec3 eye;
out vec3 position;

void main() {
    position = vec3(eye.x, 0.0, eye.z) + vec3(corner.x - 0.5, 0.0, 0.5 - corner.y) * 2.0 * REACH;
    gl_Position = to_clip * vec4(position, 1.0);
}
