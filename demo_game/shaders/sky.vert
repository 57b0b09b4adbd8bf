// A dome about the eye, at the far plane.
#include "air.glsl"
layout(location = 0) in vec3 direction;
layout(location = 2) in vec2 place;
uniform float drift;
out vec2 uv;
out vec3 glow;
out vec4 veil;

void main() {
    uv = place + vec2(drift, 0);
    glow = sun_glow * near_sun(direction);
    float clear = 1.0 - exp(-max(direction.y, 0.0) * 0.024 / haze_density);
    veil = vec4(haze_toward(direction) * 1.25 * (1.0 - clear), clear);
    gl_Position = (view_projection * vec4(direction, 0)).xyww;
    gl_Position.z *= 0.999999;
}
