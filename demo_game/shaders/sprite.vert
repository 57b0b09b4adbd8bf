// Trees, spray, glows and shadows: the quads of render/quads.py, each lit once, at its centre.
// See lighting.glsl for the terms. `range` and `height` are in metres.
#include "lighting.glsl"
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 texcoord;
layout(location = 2) in vec3 centre;
layout(location = 3) in vec4 paint;   // alpha is the opacity
layout(location = 4) in vec4 finish;
out vec2 uv;
flat out vec4 dark, bright;
flat out float range;
out float height;

void main() {
    vec2 light_share = finish.xy;
    float darkest = finish.z, emission = finish.w;
    vec4 fog = fog_at(centre, light_share);
    vec3 lit = paint.rgb * diffuse_light(vec3(0, 1, 0), light_share) * fog.a;
    vec4 glow = vec4(paint.rgb * emission * sqrt(fog.a), 0);  // given as displayed, and it only adds
    dark = glow + paint.a * vec4(tone_map(lit * darkest + fog.rgb), 1);
    bright = glow + paint.a * vec4(tone_map(lit + fog.rgb), 1);
    uv = texcoord;
    height = position.y;
    gl_Position = view_projection * vec4(position, 1);
    range = gl_Position.w;
}
