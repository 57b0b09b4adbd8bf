// A dome about the eye, at the far plane. `drift` is how far the clouds have gone round, in turns.
#include "lighting.glsl"
layout(location = 0) in vec3 direction;
layout(location = 2) in vec2 texcoord;
uniform float drift;
out vec2 uv;
out vec3 glow;
out vec4 fog;

void main() {
    uv = texcoord + vec2(drift, 0);
    glow = sun_glow * near_sun(direction);
    float clear = 1.0 - exp(-max(direction.y, 0.0) * 0.024 / haze_density);
    fog = vec4(haze_toward(direction) * 1.25 * (1.0 - clear), clear);
    gl_Position = (view_projection * vec4(direction, 0)).xyww;
    gl_Position.z *= 0.999999;
}
