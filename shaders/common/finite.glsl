// Keeping a game's NaN and infinite pixels out of an average.
// GLSL leaves any comparison with NaN undefined, and a compiler may drop isnan(). The bits can be trusted.

#if __VERSION__ >= 300 || (__VERSION__ >= 130 && defined(GL_ARB_shader_bit_encoding))
bool finite(vec3 value) {
    const uint EXPONENT = 0x7f800000u;
    uvec3 bits = floatBitsToUint(value);
    return (bits.r & EXPONENT) != EXPONENT && (bits.g & EXPONENT) != EXPONENT && (bits.b & EXPONENT) != EXPONENT;
}
#else
// Older GLSL cannot see them. Where a GPU has NaN at all, it fails every comparison.
bool finite(vec3 value) {
    return all(lessThan(abs(value), vec3(1e30)));
}
#endif
