// The props as they stand, or with MIRRORED their image in the wet ground. They are drawn three times over,
// so all the light that changes slowly is worked out here.
#include "phong.glsl"

layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 tint;
layout(location = 3) in float gloss;
layout(location = 4) in float glow;
uniform mat4 to_clip;
out vec3 position;
out vec3 outdoors;  // its colour, but for the shelter's lamp
flat out vec3 facing;
flat out vec3 albedo;
flat out float roughness;

void main() {
    vec3 ray = normalize(vertex - eye);
    float on_the_roof = step(0.5, normal.y) * step(2.5, vertex.y);
    float open_sky = mix(0.8 - 0.12 * vertex.y, 1.0, max(smoothstep(-0.7, 0.0, outside_roof(vertex)), on_the_roof));
    float sky_mirrored = smoothstep(-0.3, 0.5, reflect(ray, normal).y) * open_sky;
    vec3 lit = phong(vertex, normal, tint, 0.4 * gloss, 20.0, open_sky);
    lit += cloud_light * gloss * sky_mirrored * (0.08 + 0.6 * pow(max(1.0 - abs(dot(ray, normal)), 0.0), 3.0));
    lit += tint * glow * (0.15 + dot(lamp_colour, vec3(1.0 / 3.0)));

    position = vertex;
    outdoors = hazed(lit, vertex);
    facing = normal;
    albedo = glow > 0.0 ? vec3(0.0) : tint;
    roughness = glow > 0.0 ? 0.0 : 1.0 - gloss;
    gl_Position = to_clip * vec4(vertex.x, MIRRORED == 1 ? -vertex.y : vertex.y, vertex.z, 1.0);
}
