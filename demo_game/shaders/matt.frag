// Scenery, and bikes in the mirror: lit at the vertices. See solid.vert for the inputs.
#include "lighting.glsl"
uniform sampler2D picture;
in vec2 uv;
in vec3 lit;
in vec4 fog;
in float smear;
out vec4 colour;

void main() {
    vec3 texel = texture(picture, uv).rgb;
    colour = vec4(tone_map(texel * texel * lit * fog.a + fog.rgb), smear);
}
