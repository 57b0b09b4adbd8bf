layout(location = 0) in vec3 place;
layout(location = 1) in vec3 facing;
layout(location = 2) in vec4 finish;
uniform mat4 to_clip;
out vec3 position;
flat out vec3 normal;
flat out vec4 material;

void main() {
    position = place;
    normal = facing;
    material = finish;
    gl_Position = to_clip * vec4(place, 1.0);
}
