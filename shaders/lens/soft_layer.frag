// The soft layer: the mist, the film over it, and a crowd's water map over both. The result is premultiplied.
//
// MAP: sprites were added into `water_map`. MIST, FILM: `coating` holds those, on a grid over the glass.
// PANE: the glass is a pane in 3D.

#include "common/srgb.glsl"
#include "lens/optics.glsl"
#include "lens/glass.glsl"

uniform sampler2D water_map; // Offset, lost light and 1, each times a weight, which is the coverage up to 1.
uniform sampler2D coating;  // See render/coating.py.
uniform sampler2D captured; // The scene at half size. A film is too flat to hide the small copy's texels.
uniform vec3 grid_x;        // These take (uv, 1) to the grid.
uniform vec3 grid_y;
uniform vec2 glass_turn;    // The rotation from the glass to the frame.
uniform float opacity;
uniform float joining;
uniform float ripple;
uniform float film_edge;    // The depth of film over which its edge is blurred.
uniform float mist_level;
uniform vec2 texel;         // The size of a pixel here, in uv.

in vec2 uv;                 // In the glass's mask.
#ifdef PANE
in vec4 glass_axes;
#endif

void main() {
#ifdef PANE
    vec2 in_frame = gl_FragCoord.xy * texel, in_grid = vec2(uv.x, 1.0 - uv.y), reach = fwidth(uv);
    vec4 axes = glass_axes;
#else
    vec2 in_frame = uv, in_grid = vec2(dot(grid_x, vec3(uv, 1.0)), dot(grid_y, vec3(uv, 1.0))), reach = texel;
    vec4 axes = vec4(glass_turn, -glass_turn.y, glass_turn.x);
#endif
    vec4 water = vec4(0.0), under = vec4(0.0);
#ifdef MAP
    water = texture(water_map, in_frame);
#endif
#if defined(MIST) || defined(FILM)
    vec4 coat = texture(coating, in_grid);
#endif
#ifdef MIST
    // Drops too small to see scatter light from all around, and most of that comes from the sky.
    vec3 near = textureLod(scene, in_frame, mist_level).rgb;
    vec3 sky = textureLod(scene, vec2(0.25 + 0.5 * in_frame.x, 0.72 + 0.15 * in_frame.y), mist_level + 1.0).rgb;
    vec3 mist = mix(near, sky, MIST_SKY);
#ifdef TINTED
    mist = through_liquid(mist, in_frame, 2.0 * THINNEST, 0.0);
#endif
    under = vec4(mist, 1.0) * (coat.r * coat.r);
#endif
#ifdef FILM
    vec2 slope = coat.ba * (255.0 / 127.0) - 128.0 / 127.0;
    slope = slope.x * axes.xy + slope.y * axes.zw;
    float film_depth = coat.g - FILM_OUTLINE;
    float per_pixel = fwidth(film_depth);
    float flooded = clamp(film_depth / max(film_edge, 1.5 * per_pixel) + 0.5, 0.0, 1.0);
    // A ripple squeezes the scene, and one tap would show this layer's pixels there.
    vec2 look = in_frame + slope * vec2(1.0 / aspect, -1.0) * (FILM_WARP * ripple);
    vec2 right = 0.33 * dFdx(look), up = 0.33 * dFdy(look);
    vec3 warped = (texture(captured, look + up).rgb + texture(captured, look + right - 0.5 * up).rgb
        + texture(captured, look - right - 0.5 * up).rgb) / 3.0;
    warped = dot(abs(warped), vec3(1.0)) < 1e30 ? max(warped, 0.0) : vec3(0.0);
#ifdef TINTED
    warped = through_liquid(warped, in_frame, clamp(0.5 * coat.g / FILM_OUTLINE, THINNEST, THICKEST), 0.0);
#endif
    under = mix(under, vec4(warped * (1.0 - FILM_SHEEN * min(ripple, 1.0) * slope.y), 1.0), flooded * opacity);
    // Its edge is steep, as a drop's is.
    float meniscus = max(FILM_MENISCUS, 2.0 * per_pixel);
    float edge = clamp(1.0 - film_depth / meniscus, 0.0, 1.0) * sqrt(FILM_MENISCUS / meniscus);
    vec2 inward = slope * inversesqrt(dot(slope, slope) + FILM_FLAT);
    water += vec4(inward * (FILM_EDGE_OFFSET * edge), 0.0, 1.0) * (flooded * edge);
#endif
    vec4 seen = under;
#if defined(MAP) || defined(FILM)
    vec3 mean = water.rgb / max(water.a, 1e-4);
    vec2 centre = view_centre(from_uv(in_frame));
    vec3 light = refracted(centre, ray_through(centre), mean.xy, mean.z, log2(max(water.a, 1.0)) / (1.0 + joining));
    seen = mix(under, vec4(light, 1.0), min(water.a, 1.0) * opacity);
#endif
    // Stretching spreads each pixel, and must not carry it off the glass.
    vec2 other = vec2(reach.x, -reach.y);
    float inside = min(min(on_glass(uv + reach), on_glass(uv - reach)), min(on_glass(uv + other), on_glass(uv - other)));
    frag_colour = vec4(encoded(seen.rgb / max(seen.a, 1e-6)), 1.0) * (seen.a * inside);
}
