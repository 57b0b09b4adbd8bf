// Wet paint: a clear coat over the livery, mirroring a simple sky and the two nearest lamps.
#include "air.glsl"
uniform sampler2D picture;
uniform vec3 lamp_directions[2];
in vec2 uv, share, gloss_glow;
in vec3 lit, point, facing;
in vec4 air;
out vec4 colour;

float glint(vec3 ray, vec3 lamp) {
    float off = 1.0 - dot(ray, lamp);
    return 1.0 / (0.035 + 260.0 * off * off + 4.0 * off);
}

void main() {
    vec3 normal = normalize(facing), ray = normalize(point - eye);
    vec3 bounce = reflect(ray, normal);
    float edge = 1.0 - abs(dot(ray, normal));
    float fresnel = gloss_glow.x * (0.04 + 0.5 * edge * edge * edge * edge);
    float above = smoothstep(0.02, 0.2, bounce.y), opening = smoothstep(0.72, 0.86, dot(bounce, vec3(0.3, 0.85, -0.43)));
    vec3 sky = (0.12 + above * (1.0 - 0.45 * bounce.y) + 1.3 * opening) * cloud_light + above * sun_glow * near_sun(bounce);
    vec3 seen = sky * share.x + lamps(share) * (0.25 * above + glint(bounce, lamp_directions[0]) + glint(bounce, lamp_directions[1]));
#if GLASS
    // A smoked screen, darker toward its edge, where it is seen through more plastic.
    float rim = 1.0 - smoothstep(0.0, 0.16, uv.y), film = 0.02 + 0.25 * edge * edge * edge + 0.05 * rim;
    colour = vec4(develop(0.6 * seen + 0.15 * haze) * film, 0.05 + 1.3 * film + 0.16 * rim);
#else
    vec3 texel = texture(picture, uv).rgb;
    // Alpha 0 tells the motion blur that this travels with the camera.
    colour = vec4(develop((texel * texel * lit + fresnel * seen) * air.a + air.rgb), 0);
#endif
}
