// What wet paint and glass mirror: dark ground, cloud with one bright opening, and the two nearest lamps.
uniform vec3 lamp_directions[2];

const vec3 OPENING = vec3(0.3, 0.85, -0.43);

// How bright the sky and the lamps are along a unit ray in the world, with y up.
void environment(vec3 ray, out float sky, out float lamp) {
    // A zigzag round the horizon stands in for trees, and for the breaks in the cloud.
    float ragged = abs(fract(1.7 * ray.x + 2.3 * ray.z + 1.3 * ray.y) - 0.5);
    float above = clamp(9.0 * ray.y - 2.5 * ragged, 0.0, 1.0);
    float opening = clamp(12.0 * dot(ray, OPENING) - 8.2 - 4.0 * ragged, 0.0, 1.0);
    float off = 1.0 - max(dot(ray, lamp_directions[0]), dot(ray, lamp_directions[1]));
    sky = 0.12 + above * (1.15 - 0.85 * ray.y) + 1.7 * opening;
    lamp = 0.3 * above + 1.0 / (0.035 + off * (4.0 + 260.0 * off));
}
