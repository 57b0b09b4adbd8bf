// What water shows: the one refraction, for sprites and for the water map. render/surface/shading.py is its
// twin in numpy.
//
// place   in frame heights from the frame's centre, y down
// ray     the x and y of a unit direction, for a nominal 60 degree camera
// offset  what the water adds to a ray; it points toward the water's thick part
// depth   1 at the water's edge, and 1 more for each blur radius further in

#include "constants.glsl"

uniform sampler2D scene;  // The small copy, in linear light.
uniform float aspect;
uniform vec2 gain;        // Scales how far water looks from its own place.
uniform vec3 pull;        // Toward the frame's centre: sideways, from the upper half, and from the lower.
uniform float crescent;
uniform float blur;       // The radius of the blur disc.
uniform vec2 edge_levels; // The scene's mip level at depth 1, and the coarsest that is used.

#include "lens/liquid.glsl"

vec2 to_uv(vec2 place) {
    return vec2(place.x / aspect, -place.y) + 0.5;
}

vec2 from_uv(vec2 uv) {
    return (uv - 0.5) * vec2(aspect, -1.0);
}

// The middle of the view from a place.
vec2 view_centre(vec2 place) {
    return place * (1.0 - vec2(pull.x, place.y < 0.0 ? pull.y : pull.z));
}

vec2 ray_through(vec2 place) {
    return place * inversesqrt(1.0 / (FRAME_TANGENT * FRAME_TANGENT) + dot(place, place));
}

vec2 place_along(vec2 ray) {
    return ray * (inversesqrt(max(1.0 - dot(ray, ray), GRAZING)) / FRAME_TANGENT);
}

// `lost` is the share of light that total reflection takes.
vec3 refracted(vec2 centre, vec2 ray, vec2 offset, float lost, float log_depth) {
    vec2 look = centre + gain * (place_along(ray + offset) - centre);
    // The steep lower edge sends rays up to a sky that is brighter than the frame's, and the upper edge down.
    float steep = clamp((abs(offset.y) - CRESCENT_OFFSETS.x) / (CRESCENT_OFFSETS.y - CRESCENT_OFFSETS.x), 0.0, 1.0);
    steep *= steep * crescent;
    float skyward = offset.y < 0.0 ? steep : 0.0;
    look.y -= skyward * SKY_REACH;
    float light = (1.0 - lost * (1.0 - skyward)) * (1.0 + skyward * (SKY_GAIN + GROUND_LOSS) - steep * GROUND_LOSS);
    vec3 seen = textureLod(scene, to_uv(look), min(edge_levels.x - log_depth, edge_levels.y)).rgb * light;
#ifdef TINTED
    seen = through_liquid(seen, to_uv(centre), thickness_at(log_depth, offset), offset.y);
#endif
    return seen;
}
