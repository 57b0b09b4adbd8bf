// Standing water: where it ends, and what it reflects.
// A `uv` is a position in the repeating pattern of hollows. Depths and bed heights are in units of wetness:
// a point floods when `wetness` passes its bed height. An `offset` is in metres from the eye, with y up.
#include "world/lamps.glsl"
#include "world/water.glsl"

const float SHORE = 0.06;  // the depth over which water turns from a film into a mirror
const vec3 LAMP_SHARPNESS = vec3(47.0, 18.0, 47.0);  // fine ripples stretch a lamp's image toward the eye

uniform sampler2D bed_heights;
uniform float wetness;

float depth_at(vec2 uv) {
    return wetness - texture(bed_heights, uv).r * HIGHEST_BED;
}

float flooded(float depth, float depth_per_pixel) {
    return smoothstep(0.0, SHORE + depth_per_pixel, depth);
}

// A frame holds display values, in which a dim reflection counts for about the root of its share.
float displayed_reflectance(float cosine) {
    return sqrt(reflectance(cosine));
}

// What water with this slope at `offset` reflects toward the eye. Alpha is its reflectance.
vec4 reflection(vec3 offset, vec2 slope) {
    vec3 ray = unit(offset);
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    vec3 reflected = reflect(ray, normal);
    reflected.y = abs(reflected.y);  // a ray that is sent downward meets the water again
    vec3 light = sky(reflected) + lamps_seen(offset, reflected, LAMP_SHARPNESS);
    return vec4(light, 1.0) * displayed_reflectance(-dot(ray, normal));
}
