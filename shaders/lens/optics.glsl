// What water shows: the one refraction, for sprites and for the water map. render/surface/ bakes the same
// into tiles.
//
// place   in frame heights from the frame's centre, y down
// ray     the x and y of a unit direction, for a nominal 60 degree camera
// offset  what the water adds to a ray; it points toward the water's thick part
// depth   1 at the water's edge, and 1 more for each blur radius further in
// lost    above 0, the share of light that total reflection takes. Below 0, how far the blur has averaged the
//         whole drop, which then shows the mean of a wide view with sky in it

#include "constants.glsl"
#include "common/srgb.glsl"
#include "lens/sky.glsl"

uniform sampler2D surround;  // From surround.frag, in linear light.
uniform float aspect;
uniform float blur;          // The radius of the blur disc.
uniform vec2 skyward;        // The direction in the frame of the offsets that lead to the sky.
uniform vec3 up;             // The world's: its parts to the right, down the frame, and ahead.
// These are explained in render/optics.py.
uniform vec2 gain;
uniform vec3 pull;
uniform float glow;
uniform float sheen;
uniform float sky_slope;
uniform float rim_light;
uniform float bloom;
uniform float highlight;
uniform vec3 edge_levels;

vec2 to_uv(vec2 place) {
    return vec2(place.x / aspect, -place.y) + 0.5;
}

// `uv` runs from 0 to 1 over the frame, and may lie beyond it.
vec3 surround_at(vec2 uv, float level) {
    return textureLod(surround, (uv + SURROUND_MARGIN) / (1.0 + 2.0 * SURROUND_MARGIN), level).rgb;
}

#include "lens/liquid.glsl"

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

vec3 refracted(vec2 centre, vec2 ray, vec2 offset, float lost, float depth) {
    float averaged = max(-lost, 0.0);
    vec2 look = centre + gain * (place_along(ray + offset) - centre);
    float level = min(edge_levels.x - log2(depth), edge_levels.y) + averaged * edge_levels.z;
    vec3 light = surround_at(to_uv(look), level);

    vec4 ambient = sky_and_ground();
    float tilted = smoothstep(HIGHLIGHT_OFFSETS.x, HIGHLIGHT_OFFSETS.y, dot(offset, skyward));
    // A drop's view is centred on its own ray, so it sees more of the sky the higher that points.
    float elevation = dot(vec3(centre, 1.0 / FRAME_TANGENT), up);
    float sky_in_view = clamp(1.0 + sky_slope * elevation, SKY_IN_VIEW.x, SKY_IN_VIEW.y);
    light = mix(light, ambient.rgb, (glow * averaged + highlight * tilted) * sky_in_view + sheen);
    light = mix(light, min(light, rim_light * ambient.a), max(lost, 0.0));
#ifdef TINTED
    light = through_liquid(light, to_uv(centre), thickness_at(depth, offset), offset.y);
#endif
    return light;
}

// The premultiplied colour to blend into the frame. Blending encoded values dims a bright blurred edge, whose
// light would spread further than that, so bright water is taken to cover more.
vec4 premultiplied(vec3 light, float alpha) {
    vec3 colour = encoded(light);
#ifdef ENCODE
    float spread = bloom * min(dot(light, vec3(1.0 / 3.0)), 1.0);
    alpha *= (1.0 + spread) / (1.0 + spread * alpha);
#endif
    return vec4(colour, 1.0) * alpha;
}
