// Wet paint: a clear coat over the livery. Bare metal shows its colour where it mirrors something bright.
// See glossy.vert for the inputs.
#include "lighting.glsl"
#include "reflection.glsl"
uniform sampler2D picture;
uniform float wetness;
in vec2 uv;
in vec3 lit, added_light, reflected;
in vec2 reflected_share;
in float metallic;
out vec4 colour;

const float SHARPER = -0.5;  // mip levels: most panels are seen at a slant

void main() {
    float sky, lamp;
    environment(normalize(reflected), sky, lamp);
    vec4 texel = texture(picture, uv, SHARPER);
    // Alpha is lower where water lies: see art/water.py.
    float water = (1.0 - texel.a) * wetness, glint = max(water - 0.5, 0.0);
    vec3 body = texel.rgb * texel.rgb * lit * mix(1.0, 0.25 + 1.05 * sky, metallic);
    vec3 coat = cloud_light * (sky * reflected_share.x) + lamps(reflected_share) * lamp;
    // Alpha 0 tells the motion blur that this travels with the camera.
    colour = vec4(tone_map((body + coat) * (1.0 - water) + 6.0 * glint * glint * lit.g + added_light), 0);
}
