// Puts the unit square at `place`, showing `crop`. Both are left, top, width, height in 0..1.
layout(location = 0) in vec2 corner;
uniform vec4 place, crop;
out vec2 uv;

void main() {
    uv = crop.xy + corner * crop.zw;
    gl_Position = vec4((place.xy + corner * place.zw) * vec2(2, -2) + vec2(-1, 1), 0, 1);
}
