#version 330 core
// The game's own last pass: a vignette, a warm tint and tone mapping.

const vec3 EXPOSURE = vec3(2.1, 2.0, 1.95);

uniform sampler2D scene;
in vec2 uv;
out vec4 pixel;

void main() {
    vec3 light = texture(scene, uv).rgb * (1.0 - dot(uv - 0.5, uv - 0.5));
    pixel = vec4(1.0 - exp(-EXPOSURE * light), 1.0);
}
