// Where in the scene a drop looks. Places are in frame heights from the frame's centre, y down.
//
// Snell's law only adds to the part of a unit ray that lies along the glass, so the baked offset (the ray
// that leaves when one enters square on) can be added to any ray of a nominal 60 degree camera.

uniform float aspect;
uniform vec2 gain;  // Scales how far a drop looks from its own place.
uniform float pull;

const float FRAME_TANGENT = 1.1547;  // 2 tan 30 degrees: the nominal frame's height at distance 1.

vec2 ray_through(vec2 place) {
    vec2 tangent = place * FRAME_TANGENT;
    return tangent * inversesqrt(1.0 + dot(tangent, tangent));
}

vec2 place_along(vec2 ray) {
    return ray * (inversesqrt(max(1.0 - dot(ray, ray), 0.1)) / FRAME_TANGENT);
}

vec2 to_uv(vec2 place) {
    return vec2(place.x / aspect, -place.y) + 0.5;
}

vec2 from_uv(vec2 uv) {
    return (uv - 0.5) * vec2(aspect, -1.0);
}
