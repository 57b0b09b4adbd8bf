// Where in the scene a drop looks. Places are in frame heights from the frame's centre, y down.
//
// The offsets are baked for a ray that enters the water square on. A drop is part of a sphere, which looks the
// same from every side, so a slanting ray meets the same pattern: centred where it points at the sphere's
// centre, and turned with it. Rays are those of a nominal 60 degree camera, given by their x and y.

uniform float aspect;
uniform vec2 gain;  // Scales how far a drop looks from its own place.
uniform vec3 pull;  // Toward the frame's centre: sideways, from the upper half, and from the lower.

const float FRAME_TANGENT = 1.1547;  // 2 tan 30 degrees: the nominal frame's height at distance 1.
const float WATER = 1.333;

// How much of its own place a drop's view keeps. A flat film keeps all of it.
vec2 own_share(vec2 place, float relief) {
    return 1.0 - vec2(pull.x, place.y < 0.0 ? pull.y : pull.z) * relief * (2.0 - relief);
}

vec2 ray_through(vec2 place) {
    vec2 tangent = place * FRAME_TANGENT;
    return tangent * inversesqrt(1.0 + dot(tangent, tangent));
}

vec2 ray_in_water(vec2 place, float relief) {
    return ray_through(place) * mix(1.0, 1.0 / WATER, relief);
}

// Where a ray leads, times FRAME_TANGENT: the factor is a fit to 1 / sqrt(1 - s), which is slower.
vec2 tangent_of(vec2 ray) {
    float s = dot(ray, ray);
    return ray * (1.0 + s * (0.45 + 0.8 * s));
}

vec2 to_uv(vec2 place) {
    return vec2(place.x / aspect, -place.y) + 0.5;
}

vec2 from_uv(vec2 uv) {
    return (uv - 0.5) * vec2(aspect, -1.0);
}
