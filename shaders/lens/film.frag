// A film of water, which warps the scene.

#include "common/finite.glsl"
#include "lens/soft_layer.glsl"

uniform sampler2D captured;  // The scene at half size. A film is too flat to hide the small copy's texels.
uniform float opacity;
uniform float ripple;
uniform float film_edge;     // The depth of film over which its edge is blurred.
#ifdef PANE
in vec4 glass_axes;          // The glass's x and y, as directions in the frame.
#else
uniform vec2 glass_turn;     // The rotation from the glass to the frame.
#endif

vec2 slope_in_frame(vec2 stored) {
    vec2 slope = stored * (255.0 / 127.0) - 128.0 / 127.0;
#ifndef PANE
    vec4 glass_axes = vec4(glass_turn, -glass_turn.y, glass_turn.x);
#endif
    return slope.x * glass_axes.xy + slope.y * glass_axes.zw;
}

// A ripple squeezes the scene, and one tap would show this layer's pixels there.
vec3 scene_at(vec2 look) {
    vec2 right = 0.33 * dFdx(look), up = 0.33 * dFdy(look);
    vec3 light = texture(captured, look + up).rgb;
    light += texture(captured, look + right - 0.5 * up).rgb;
    light += texture(captured, look - right - 0.5 * up).rgb;
    return finite(light) ? max(light / 3.0, 0.0) : vec3(0.0);
}

void main() {
    vec4 coat = coating_here();
    vec2 slope = slope_in_frame(coat.ba);
    vec3 light = scene_at(frame_uv() + slope * vec2(1.0 / aspect, -1.0) * (FILM_WARP * ripple));
#ifdef TINTED
    light = through_liquid(light, frame_uv(), clamp(0.5 * coat.g / FILM_OUTLINE, THINNEST, THICKEST), 0.0);
#endif
    light *= 1.0 - WAVE_LOSS * smoothstep(WAVE_SLOPES.x, WAVE_SLOPES.y, length(slope));
    light *= 1.0 + FILM_SHEEN * min(ripple, 1.0) * dot(slope, skyward);

    float depth = coat.g - FILM_OUTLINE;
    float coverage = clamp(depth / max(film_edge, 1.5 * fwidth(depth)) + 0.5, 0.0, 1.0);
    frag_colour = layer_colour(light, coverage * opacity);
}
