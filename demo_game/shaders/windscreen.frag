// A lightly smoked screen from behind, premultiplied. u runs across it, and v from its upper edge down.
#include "lighting.glsl"
#include "skin.glsl"
in vec2 uv;
out vec4 colour;

const vec3 SMOKE = vec3(0.02, 0.035, 0.05);

float band(float from_middle, float width) { return 1.0 - smoothstep(0.0, width, abs(from_middle)); }

void main() {
    float aside = 2.0 * uv.x - 1.0;
    // Toward its rim it is seen through more plastic.
    float opacity = 0.07 + 0.3 * band(uv.y, 0.3) + 0.25 * pow(abs(aside), 4.0) + 0.5 * smoothstep(0.8, 1.0, uv.y);
    // Its curve draws the light out into arcs, which slide round as the bike leans.
    float turned = aside + 0.35 * bones[0][0].y;
    float arcs = band(uv.y - 0.1, 0.07) * band(turned + 0.5, 0.4) + 0.6 * band(uv.y - 0.24, 0.05) * band(turned + 0.6, 0.25)
        + 0.7 * band(uv.y - 0.14, 0.13) * band(turned - 0.62, 0.26) + 0.5 * band(uv.y, 0.035);
    vec3 light = tone_map(0.5 * cloud_light * light_share_here.x + 0.3 * lamps(light_share_here));
    colour = vec4(SMOKE * opacity + light * (0.025 + 0.3 * arcs), opacity + 0.15 * arcs);
}
