// Keeping a game's NaN and infinite pixels out of an average.

bool finite(vec3 value) {
#if __VERSION__ >= 130
    return !any(isnan(value)) && !any(isinf(value));  // A comparison with NaN is undefined.
#else
    return all(lessThan(abs(value), vec3(1e30)));  // GLSL 1.20 has nothing better.
#endif
}
