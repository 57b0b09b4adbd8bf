// Scenery, and bikes in the mirror: lit at the vertices.
#include "air.glsl"
uniform sampler2D picture;
in vec2 uv;
in vec3 lit;
in vec4 air;
in float smear;
out vec4 colour;

void main() {
    vec3 texel = texture(picture, uv).rgb;
    colour = vec4(develop(texel * texel * lit * air.a + air.rgb), smear);
}
