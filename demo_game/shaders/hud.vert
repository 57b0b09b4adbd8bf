// A corner of a HUD quad. `position` runs 0..1 from the top left.
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texcoord;
layout(location = 2) in vec4 paint;
out vec2 uv;
flat out vec4 tint;

void main() {
    uv = texcoord;
    tint = paint;
    gl_Position = vec4(position * vec2(2, -2) + vec2(-1, 1), 0, 1);
}
