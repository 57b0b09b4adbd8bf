// The game's LAMPS lamps: each one's offset from the eye in metres, and its colour at one metre.

// How many of them water reflects. Each costs at every pixel, and the brightest come first.
#ifdef FEW_LAMPS
const int REFLECTED = 2;
#else
const int REFLECTED = 4;
#endif

// One more, since an array cannot be empty.
uniform vec3 lamp_offsets[LAMPS + 1];
uniform vec3 lamp_colours[LAMPS + 1];

// The lamps' light along a ray from `offset`: each is a spot with a halo, 1 / `sharpness` radians wide.
vec3 lamps_seen(vec3 offset, vec3 ray, vec3 sharpness) {
    const float GAIN = 6.0;
    const float HALO = 0.3;
    const float NEAREST = 4.0;  // metres; a nearer lamp is no brighter
    vec3 sum = vec3(0.0);
    for (int i = 0; i < min(LAMPS, REFLECTED); i++) {
        vec3 to_lamp = lamp_offsets[i] - offset;
        float inverse_distance = inversesqrt(dot(to_lamp, to_lamp) + 1e-4);
        vec3 miss = (to_lamp * inverse_distance - ray) * sharpness;
        float spot = 1.0 / (1.0 + dot(miss, miss));
        sum += lamp_colours[i] * min(inverse_distance, 1.0 / NEAREST) * spot * (spot + HALO);
    }
    return sum * GAIN;
}
