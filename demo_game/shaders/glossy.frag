// Wet paint: a clear coat over the livery. Bare metal shows its colour where it mirrors something bright.
#include "air.glsl"
#include "reflection.glsl"
uniform sampler2D picture;
uniform float wetness;
in vec2 uv;
in vec3 lit, veil, bounce, mirrors;
out vec4 colour;

const float SHARPER = -0.5;  // mip levels: most panels are seen at a slant

void main() {
    vec2 seen = surroundings(normalize(bounce));
    vec4 texel = texture(picture, uv, SHARPER);
    // Alpha is lower where water lies: see art/water.py.
    float water = (1.0 - texel.a) * wetness, glint = max(water - 0.5, 0.0);
    vec3 body = texel.rgb * texel.rgb * lit * mix(1.0, 0.25 + 1.05 * seen.x, mirrors.z);
    vec3 coat = cloud_light * (seen.x * mirrors.x) + lamps(mirrors.xy) * seen.y;
    // Alpha 0 tells the motion blur that this travels with the camera.
    colour = vec4(develop((body + coat) * (1.0 - water) + 6.0 * glint * glint * lit.g + veil), 0);
}
