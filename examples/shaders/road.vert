#version 330 core

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 colour;
uniform mat4 camera;
out vec3 paint;

void main() {
    paint = colour;
    gl_Position = camera * vec4(position, 1.0);
}
