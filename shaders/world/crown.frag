// A thin sheet bends no light, so it shows only by reflection, and by its thick, scalloped rim.
#include "world/water.glsl"

const float DIP = 0.62;  // the height of the rim between two points
const float RIM = 0.09;
const float RIBS = 0.45;

in vec3 surface;
in vec3 outward;
in vec2 up_and_round;
flat in vec4 shine;

void main() {
    float across = fract(up_and_round.y) * 2.0 - 1.0;
    float point = 1.0 - sqrt(1.0 - across * across * 0.98);
    float below_rim = mix(DIP, 1.0, point) - up_and_round.x;
    float inside = clamp(below_rim / (fwidth(below_rim) + 1e-6), 0.0, 1.0);
    float rim = 1.0 - smoothstep(RIM * 0.5, RIM * 1.5, below_rim);

    vec3 ray = unit(surface);
    vec3 rib = vec3(-outward.z, 0.0, outward.x) * sin(across * 3.14159265) * up_and_round.x * RIBS;
    vec3 normal = unit(outward + rib);
    vec3 onward = reflect(ray, normal);
    // Both faces of the sheet reflect; see world/pool.glsl for the root.
    float mirror = sqrt(min(2.0 * reflectance(abs(dot(ray, normal))), 1.0));
    vec4 sheet = vec4(texture(surroundings, vec3(onward.x, abs(onward.y), onward.z)).rgb, 1.0) * mirror;
    vec4 thick = vec4(shine.rgb * mix(0.25, 1.0, smoothstep(0.0, RIM, below_rim)), 1.0);
    frag_colour = mix(sheet, thick, 0.85 * rim) * inside * shine.a * smoothstep(0.0, 0.12, up_and_round.x);
}
