// Trees, spray, glows and shadows: the quads of render/quads.py, each lit once, at its centre.
#include "air.glsl"
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 place;
layout(location = 2) in vec3 centre;
layout(location = 3) in vec4 paint;   // alpha is the cover
layout(location = 4) in vec4 finish;  // share of the sky and of the lamps, the darkest shade, and the glow
out vec2 uv;
flat out vec4 dark, bright;
flat out float range;
out float height;

void main() {
    vec4 air = mist(centre, finish.xy);
    vec3 lit = paint.rgb * diffuse_light(vec3(0, 1, 0), finish.xy) * air.a;
    vec4 glow = vec4(paint.rgb * finish.w * sqrt(air.a), 0);  // given as displayed, and it only adds
    dark = glow + paint.a * vec4(develop(lit * finish.z + air.rgb), 1);
    bright = glow + paint.a * vec4(develop(lit + air.rgb), 1);
    uv = place;
    height = position.y;
    gl_Position = view_projection * vec4(position, 1);
    range = gl_Position.w;
}
