// Adds what is too fine for the vertices: the shelter's own lamp, and the grain of wood and concrete.
#include "light.glsl"

const float SHELTER_LIGHT = 0.42;  // relative to a street lamp's
const vec3 GRAIN_SCALE = vec3(0.22, 1.3, 0.22);  // tiles a metre; drawn out along the boards
const vec2 STONE_SCALE = vec2(0.3, 0.22);
const float BLURRED_AT = 0.7;  // metres; rough tarmac loses the image of what is higher than this

uniform sampler2D grain;
uniform vec3 shelter_lamp;
uniform vec3 eye;
uniform float wetness;

in vec3 position;
in vec3 outdoors;
flat in vec3 facing;
flat in vec3 albedo;
flat in float roughness;
out vec4 colour;

void main() {
    vec3 to_lamp = shelter_lamp - position;
    float squared = dot(to_lamp, to_lamp);
    float light = (0.15 + max(dot(facing, to_lamp), 0.0) * inversesqrt(squared)) / (squared + 0.6);
    colour = vec4(outdoors + albedo * lamp_colour * SHELTER_LIGHT * light, 1.0);
#if MIRRORED
    // The stones break the image up, at the place where the eye's ray meets the ground.
    vec2 ground = mix(eye.xz, position.xz, eye.y / (eye.y + position.y));
    float broken = smoothstep(0.4, 0.6, texture(grain, ground * STONE_SCALE).b);
    colour *= min(3.0 * wetness, 1.0) * exp(-position.y / BLURRED_AT) * mix(0.2, 0.8, broken);
#else
    vec3 at = position * GRAIN_SCALE;
    colour.rgb *= 1.0 + 0.65 * (texture(grain, at.xy + at.z).a - 0.5) * roughness;
#endif
}
