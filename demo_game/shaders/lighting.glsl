// Light and haze, shared by everything in the race. The values come from render/lighting.py.
// Points are in the world: metres, with y up. Light is linear until tone_map().
// A `light_share` is how much of the sky (x) and of a floodlight (y) reaches a point, each 0 to 1. A negative y
// stands for the tunnel's lamps. A `fog` is the light that haze adds, with its transmittance in alpha.
uniform mat4 view_projection;
uniform vec3 eye, cloud_dark, cloud_light, haze, sun_glow, sun_direction, sky_light, lamp_light;
uniform float haze_density, near_haze, lamp_power, in_mirror;

const float SHEEN_RANGE = 8.0;  // the brightest reflection
const vec3 TUNNEL_LIGHT = vec3(0.62, 0.38, 0.17);

// 1 toward the sun, falling to 0 away from it.
float near_sun(vec3 ray) {
    float near = 0.5 + 0.5 * dot(ray, sun_direction);
    near *= near;
    float nearer = near * near * near * near;
    return 0.2 * near + 0.8 * nearer * nearer;
}

vec3 haze_toward(vec3 ray) { return haze + 0.3 * sun_glow * near_sun(ray); }

float in_tunnel(vec2 light_share) { return max(-light_share.y, 0.0); }

vec3 lamps(vec2 light_share) { return lamp_light * max(light_share.y, 0.0) + TUNNEL_LIGHT * in_tunnel(light_share); }

vec3 diffuse_light(vec3 normal, vec2 light_share) {
    vec3 sky = sky_light * (0.56 + 0.44 * normal.y) + 0.3 * sun_glow * max(dot(normal, sun_direction), 0.0);
    return sky * light_share.x + lamps(light_share) * (0.68 + 0.32 * normal.y);
}

// The fog between the eye and a point. It is thickest near the ground.
vec4 fog_at(vec3 point, vec2 light_share) {
    vec3 ray = point - eye;
    float range = length(ray);
    float clear = exp(-haze_density * range * min(near_haze + range / 700.0, 1.0) / (1.0 + 0.008 * point.y));
    vec3 glow = mix(haze_toward(ray / range), 0.2 * TUNNEL_LIGHT, in_tunnel(light_share));
    return vec4(glow * (1.0 - clear), clear);
}

// Narkowicz's fit of the ACES tone curve, and a gamma of 2.
vec3 tone_map(vec3 light) { return sqrt(light * (2.51 * light + 0.06) / (light * (2.43 * light + 0.59) + 0.14)); }
