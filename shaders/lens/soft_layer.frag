// The soft layer: the mist, the film over it, and a crowd's water map over both. The result is premultiplied.
//
// MAP: sprites were added into `picture`. MIST, FILM: `coating` holds those, on a grid over the glass.
// PANE: the glass is a pane in 3D.

#include "lens/optics.glsl"
#include "lens/glass.glsl"
#include "lens/film.glsl"

uniform sampler2D picture;  // The water map: offset, lost light and 1, each times a weight.
uniform sampler2D coating;  // See render/coating.py.
uniform vec3 grid_x;        // These take (uv, 1) to the grid.
uniform vec3 grid_y;
uniform vec2 glass_turn;    // The rotation from the glass to the frame.
uniform float opacity;
uniform float joining;
uniform float haze;
uniform float mist_level;
uniform vec2 texel;         // The size of a pixel here, in uv.

in vec2 uv;                 // In the glass's mask.
#ifdef PANE
uniform vec4 viewport;
uniform float fade;         // Falls to 0 with distance.
in vec4 glass_axes;
#endif

// Drops too small to see scatter light from all around, and much of that comes from the sky.
vec3 mist_light(vec2 in_frame) {
    vec3 light = mix(surround_at(in_frame, mist_level), sky_and_ground().rgb, haze);
#ifdef TINTED
    light = through_liquid(light, in_frame, 2.0 * THINNEST, 0.0);
#endif
    return light;
}

// `water` is a sum as in the water map. Its weight is the coverage up to 1, and beyond that a power of depth.
vec3 joined_light(vec4 water, vec2 in_frame) {
    vec3 mean = water.rgb / max(water.a, 1e-4);
    float depth = pow(max(water.a, 1.0), 1.0 / (1.0 + joining));
    vec2 centre = view_centre(from_uv(in_frame));
    return refracted(centre, ray_through(centre), mean.xy, mean.z, depth);
}

// Stretching the layer spreads each pixel, and must not carry it off the glass.
float well_on_glass(vec2 pixel) {
    vec2 other = vec2(pixel.x, -pixel.y);
    return min(min(on_glass(uv + pixel), on_glass(uv - pixel)), min(on_glass(uv + other), on_glass(uv - other)));
}

void main() {
    vec2 in_grid = vec2(dot(grid_x, vec3(uv, 1.0)), dot(grid_y, vec3(uv, 1.0)));
#ifdef PANE
    vec2 in_frame = (gl_FragCoord.xy - viewport.xy) / viewport.zw;
    vec2 pixel = fwidth(uv);
    vec4 axes = glass_axes;
#else
    vec2 in_frame = uv;
    vec2 pixel = texel;
    vec4 axes = vec4(glass_turn, -glass_turn.y, glass_turn.x);
#endif
    vec4 seen = vec4(0.0);
#if defined(MIST) || defined(FILM)
    vec4 coat = texture(coating, in_grid);
#endif
#ifdef MIST
    seen = vec4(mist_light(in_frame), 1.0) * (coat.r * coat.r);
#endif
#ifdef FILM
    seen = mix(seen, vec4(film_light(coat, axes, in_frame), 1.0), film_coverage(coat) * opacity);
#endif
#ifdef MAP
    vec4 water = texture(picture, in_frame);
    seen = mix(seen, vec4(joined_light(water, in_frame), 1.0), min(water.a, 1.0) * opacity);
#endif
#ifdef PANE
    seen *= fade;
#endif
    frag_colour = premultiplied(seen.rgb / max(seen.a, 1e-6), seen.a) * well_on_glass(pixel);
}
