// A film of water, which warps the scene. `coat` is a texel of the coating: see render/coating.py.

#ifdef FILM
#include "common/finite.glsl"

uniform sampler2D captured;  // The scene at half size. A film is too flat to hide the small copy's texels.
uniform float ripple;
uniform float film_edge;     // The depth of film over which its edge is blurred.

float film_coverage(vec4 coat) {
    float depth = coat.g - FILM_OUTLINE;
    return clamp(depth / max(film_edge, 1.5 * fwidth(depth)) + 0.5, 0.0, 1.0);
}

// `axes` are the glass's x and y, as directions in the frame.
vec3 film_light(vec4 coat, vec4 axes, vec2 in_frame) {
    vec2 slope = coat.ba * (255.0 / 127.0) - 128.0 / 127.0;
    slope = slope.x * axes.xy + slope.y * axes.zw;
    // A ripple squeezes the scene, and one tap would show this layer's pixels there.
    vec2 look = in_frame + slope * vec2(1.0 / aspect, -1.0) * (FILM_WARP * ripple);
    vec2 right = 0.33 * dFdx(look), up = 0.33 * dFdy(look);
    vec3 light = texture(captured, look + up).rgb;
    light += texture(captured, look + right - 0.5 * up).rgb;
    light += texture(captured, look - right - 0.5 * up).rgb;
    light = finite(light) ? max(light / 3.0, 0.0) : vec3(0.0);
#ifdef TINTED
    light = through_liquid(light, in_frame, clamp(0.5 * coat.g / FILM_OUTLINE, THINNEST, THICKEST), 0.0);
#endif
    light *= 1.0 - WAVE_LOSS * smoothstep(WAVE_SLOPES.x, WAVE_SLOPES.y, length(slope));
    return light * (1.0 + FILM_SHEEN * min(ripple, 1.0) * dot(slope, skyward));
}
#endif
