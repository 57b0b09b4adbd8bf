// What the parts of the soft layer share. mist.frag, film.frag and crowd.frag are drawn in that order, each
// over the last, on a mesh that covers the glass. With PANE the glass is a pane in 3D.

#include "lens/optics.glsl"
#include "lens/glass.glsl"

uniform sampler2D coating;  // The mist and the film, on a grid over the glass. See render/coating.py.
uniform vec3 grid_x;        // These take (uv, 1) to the grid.
uniform vec3 grid_y;
uniform vec4 viewport;
uniform float fade;         // On a pane. It falls to 0 with distance.

in vec2 uv;                 // In the glass's mask.

vec4 coating_here() {
    return texture(coating, vec2(dot(grid_x, vec3(uv, 1.0)), dot(grid_y, vec3(uv, 1.0))));
}

// This pixel, from 0 to 1 over the frame.
vec2 frame_uv() {
#ifdef PANE
    return (gl_FragCoord.xy - viewport.xy) / viewport.zw;
#else
    return uv;
#endif
}

// The premultiplied colour for water of this light and coverage.
vec4 layer_colour(vec3 light, float coverage) {
#ifdef PANE
    vec2 pixel = fwidth(uv);
    coverage *= fade;
#else
    vec2 pixel = 1.0 / viewport.zw;
#endif
    // Stretching the layer spreads each pixel, and must not carry it off the glass.
    vec2 other = vec2(pixel.x, -pixel.y);
    float inside = min(on_glass(uv + pixel), on_glass(uv - pixel));
    inside = min(inside, min(on_glass(uv + other), on_glass(uv - other)));
    return premultiplied(light, coverage) * inside;
}
