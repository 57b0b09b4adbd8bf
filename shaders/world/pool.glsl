// Standing water: where it ends, and what it mirrors. `beds` holds the wetness at which each point floods.
#include "world/lamps.glsl"
#include "world/water.glsl"

const float SHORE = 0.06;  // water is a film this deep, in units of wetness, before it is a mirror
const vec3 LAMP_SHARPNESS = vec3(47.0, 18.0, 47.0);  // the smallest ripples draw a lamp out toward the eye

uniform sampler2D beds;
uniform float wetness;

float depth_at(vec2 place) {
    return wetness - texture(beds, place).r * HIGHEST_BED;
}

float flooded(float depth, float depth_per_pixel) {
    return smoothstep(0.0, SHORE + depth_per_pixel, depth);
}

// What water with this slope at `offset` reflects toward the eye, and in alpha the share of light that is.
vec4 mirrored(vec3 offset, vec2 slope) {
    vec3 ray = unit(offset);
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    vec3 onward = reflect(ray, normal);
    onward.y = abs(onward.y);  // a ray that is sent downward meets the water again
    vec3 light = texture(surroundings, onward).rgb + lamps_seen(offset, onward, LAMP_SHARPNESS);
    // A frame holds display values, in which a dim reflection counts for about the root of its share.
    return vec4(light, 1.0) * sqrt(reflectance(-dot(ray, normal)));
}
