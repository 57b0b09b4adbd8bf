#version 140
// The unit of cost: one filtered sample of the frame, darkened toward the corners.

uniform sampler2D frame;
in vec2 uv;
out vec4 colour;

void main() {
    vec2 off_centre = uv - 0.5;
    colour = texture(frame, uv) * (1.0 - 0.6 * dot(off_centre, off_centre));
}
