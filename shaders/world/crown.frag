// A crown's thin wall bends no light, so it shows only by reflection, and by its thick, scalloped rim.
// Heights are shares of the crown's. See crown.vert for the inputs.
#include "world/water.glsl"

const float DIP = 0.62;  // the height of the rim between two points
const float RIM = 0.09;  // its thickness
const float RIBS = 0.45;  // how far the ribs under the points tilt the normal

in vec3 surface;
in vec3 outward;
in float up;
in float around;
flat in vec3 rim_colour;
flat in float alpha;

void main() {
    float across = fract(around) * 2.0 - 1.0;
    float point = 1.0 - sqrt(1.0 - across * across * 0.98);
    float below_rim = mix(DIP, 1.0, point) - up;
    float inside = clamp(below_rim / (fwidth(below_rim) + 1e-6), 0.0, 1.0);
    float rim = 1.0 - smoothstep(RIM * 0.5, RIM * 1.5, below_rim);

    vec3 ray = unit(surface);
    vec3 rib = vec3(-outward.z, 0.0, outward.x) * sin(across * 3.14159265) * up * RIBS;
    vec3 normal = unit(outward + rib);
    vec3 reflected = reflect(ray, normal);
    // Both faces of the wall reflect. The root is that of displayed_reflectance() in standing_water.glsl.
    float mirror = sqrt(min(2.0 * reflectance(abs(dot(ray, normal))), 1.0));
    vec4 wall = vec4(sky(vec3(reflected.x, abs(reflected.y), reflected.z)), 1.0) * mirror;
    vec4 thick = vec4(rim_colour * mix(0.25, 1.0, smoothstep(0.0, RIM, below_rim)), 1.0);
    frag_colour = mix(wall, thick, 0.85 * rim) * inside * alpha * smoothstep(0.0, 0.12, up);
}
