// Wet paint: a clear coat over the livery. Bare metal shows its colour where it mirrors something bright.
#include "air.glsl"
#include "reflection.glsl"
uniform sampler2D picture;
in vec2 uv;
in vec3 lit, veil, bounce, mirrors;
out vec4 colour;

void main() {
    vec2 seen = surroundings(normalize(bounce));
    vec3 texel = texture(picture, uv).rgb;
    vec3 body = texel * texel * lit * mix(1.0, 0.25 + 1.05 * seen.x, mirrors.z);
    vec3 coat = cloud_light * (seen.x * mirrors.x) + lamps(mirrors.xy) * seen.y;
    // Alpha 0 tells the motion blur that this travels with the camera.
    colour = vec4(develop(body + coat + veil), 0);
}
