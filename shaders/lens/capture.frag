// The frame at half size, in linear light: each of a texel's four pixels is decoded before they are averaged.

#include "common/srgb.glsl"

uniform sampler2D picture;
uniform vec2 pixel;  // The size of one of its pixels, in uv.

vec3 light_at(vec2 corner) {
    return decoded(texture(picture, (2.0 * gl_FragCoord.xy + corner) * pixel).rgb);
}

void main() {
    vec2 side = vec2(0.5, -0.5);
    frag_colour = vec4(0.25 * (light_at(side.xx) + light_at(side.xy) + light_at(side.yx) + light_at(side.yy)), 1.0);
}
