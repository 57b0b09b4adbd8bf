// Phong's lighting from the sky, the sun behind its cloud, and the street lamps.
#include "light.glsl"

uniform vec3 eye;
uniform vec2 roof_min, roof_max;  // its corners, in x and z
uniform vec3 lamps[LAMPS + 1];  // an array cannot be empty

// In metres; negative under it.
float outside_roof(vec3 position) {
    vec2 outside = max(roof_min - position.xz, position.xz - roof_max);
    return max(outside.x, outside.y);
}

// Schlick's stand-in for pow(cosine, shininess), at a fraction of the cost.
float lobe(float cosine, float shininess) {
    float wide = max(cosine, 0.0) / (0.5 * shininess * (1.0 - cosine) + cosine);
    return wide * wide;
}

vec3 phong(vec3 position, vec3 normal, vec3 albedo, float gloss, float shininess, float open_sky) {
    vec3 mirror = reflect(normalize(position - eye), normal);
    vec3 diffuse = mix(cloud_dark, cloud_light, 0.4 + 0.5 * normal.y) * (1.1 + 0.1 * normal.y + 0.15 * normal.x);
    diffuse = (diffuse + sun_colour * max(dot(normal, sun_direction), 0.0)) * open_sky;
    vec3 specular = sun_colour * 0.12 * lobe(dot(mirror, sun_direction), 0.3 * shininess) * open_sky;
    for (int i = 0; i < LAMPS; i++) {
        vec3 to_lamp = lamps[i] - position;
        float inverse_distance = inversesqrt(dot(to_lamp, to_lamp));
        to_lamp *= inverse_distance;
        inverse_distance = min(inverse_distance, 1.0);
        diffuse += lamp_colour * 4.0 * inverse_distance * inverse_distance * max(dot(normal, to_lamp), 0.0) * max(to_lamp.y, 0.1);
        specular += lamp_colour * inverse_distance * lobe(dot(mirror, to_lamp), shininess);
    }
    return albedo * diffuse + gloss * specular;
}

vec3 hazed(vec3 colour, vec3 position) {
    const float VISIBILITY = 90.0;
    float clear = VISIBILITY / (VISIBILITY + distance(position, eye) * (0.6 + 3.0 * mist));
    return mix(mix(0.45, 1.0, mist) * haze, colour, clear);
}
