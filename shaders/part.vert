// One triangle that covers the viewport, which shows only part of a picture.

uniform vec4 part;  // Its corner and its size, in uv.

in vec2 corner;
out vec2 uv;

void main() {
    uv = part.xy + corner * part.zw;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
