// Between linear light and sRGB. Each is the identity unless its flag, DECODE or ENCODE, is defined.

vec3 decoded(vec3 stored) {
#ifdef DECODE
    // Past white it goes on in a straight line, so that a float picture's lamps are not raised to a power.
    vec3 unit = clamp(stored, 0.0, 1.0);
    // A fit to the power, within 0.06 of an 8-bit level.
    vec3 curved = 0.001062 + unit * (0.027953 + unit * (0.563837 + unit * (0.518262 - unit * 0.111114)));
    return mix(unit / 12.92, curved, step(0.04045, unit)) + max(stored - 1.0, 0.0);
#else
    return stored;
#endif
}

// A fit within 0.4 of an 8-bit level, for a third of the cost of the power.
vec3 encoded(vec3 light) {
#ifdef ENCODE
    vec3 unit = clamp(light, 0.0, 1.0);
    vec3 curved = 1.22634 * sqrt(max(unit - 0.001475, 0.0)) + unit * (0.05481 * unit - 0.26904) - 0.00981;
    return max(curved, min(12.92 * unit, 0.04045)) + max(light - 1.0, 0.0);
#else
    return light;
#endif
}
