// A coloured or cloudy liquid. Without TINTED it is clear water, and costs nothing.
//
// thickness  1 where the liquid shows just the profile's tint

#ifdef TINTED
uniform vec3 tint;  // In linear light.
uniform float murk;

// `depth` and `offset` are as in optics.glsl. The surface is steepest where it is thinnest.
float thickness_at(float depth, vec2 offset) {
    float dome = sqrt(max(1.0 - dot(offset, offset) / (THIN_OFFSET * THIN_OFFSET), 0.0));
    return clamp(sqrt(depth * max(blur, THINNEST_BLUR) / TINT_DEPTH) * dome, THINNEST, THICKEST);
}

// What is seen of `light` through it. What clouds it scatters the light of the whole scene, most on top.
vec3 through_liquid(vec3 light, vec2 uv, float thickness, float upward) {
    vec3 ambient = surround_at(vec2(0.25 + 0.5 * uv.x, 0.5), 20.0);
    vec3 scattered = tint * dot(ambient, vec3(MURK_LIGHT / 3.0)) * (1.0 + MURK_SHADING * upward);
    float passed = pow(max(1.0 - murk, 1e-30), thickness);
    return mix(scattered, light * pow(max(tint, 1e-4), vec3(thickness)), passed);
}
#endif
