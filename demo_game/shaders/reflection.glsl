// What wet paint and glass mirror: dark ground, cloud with one bright opening, and the two nearest lamps.
uniform vec3 lamp_directions[2];

const vec3 OPENING = vec3(0.3, 0.85, -0.43);

// How bright the sky and the lamps are along a unit ray.
vec2 surroundings(vec3 ray) {
    float above = clamp(5.5 * ray.y, 0.0, 1.0), opening = clamp(7.0 * dot(ray, OPENING) - 5.0, 0.0, 1.0);
    float off = 1.0 - max(dot(ray, lamp_directions[0]), dot(ray, lamp_directions[1]));
    return vec2(0.12 + above * (1.15 - 0.85 * ray.y) + 1.7 * opening, 0.3 * above + 1.0 / (0.035 + off * (4.0 + 260.0 * off)));
}
