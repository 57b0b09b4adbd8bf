// A drop or a length of rivulet: the surround, seen through baked offsets (Hargreaves, MotoGP).
//
// With TO_MAP it adds its offset and its lost light to the water map instead, weighted by its depth. The deep
// middle of one sprite then outweighs the edge of another, so water that touches has one outline.

#include "lens/optics.glsl"
#include "lens/glass.glsl"

uniform sampler2D picture;  // The defocus atlas: offsets in red and green, transmission in blue, shape in alpha.
uniform vec2 curve;         // A stored s is the offset a s + b s^3.
uniform float opacity;
uniform float joining;

in vec4 in_tile;
flat in vec4 slopes;
flat in vec4 shade;
flat in float clear;
#ifndef TO_MAP
in vec4 view;
#endif
#ifdef WINDSCREEN
in vec2 uv;
#endif
#ifdef SLANT
flat in vec4 tile;
flat in vec4 skew;
flat in vec2 turn;
#endif

void main() {
    float sprite_opacity = shade.x;
    float rim = shade.y;
    float sharpness = shade.z;
    float averaged = shade.w;
    float fade = in_tile.w;

    // Read the atlas.
    vec2 texel = vec2(in_tile.x / in_tile.y, in_tile.z);
    vec4 baked = texture(picture, texel);
    // The stored offsets grow about in step with the distance from the middle.
    vec2 stored = baked.rg * 2.0 - 1.0;
    float solid = clamp((baked.a - SOLID.x) / (SOLID.y - SOLID.x), 0.0, 1.0);
    float inward = max(1.0 - length(stored) / RIM_STORED, 0.0) * solid;
    float depth = max(sharpness * inward, 1.0);
#ifdef SLANT
    vec2 at = (texel - tile.xy) / vec2(tile.z, max(tile.w, 1e-6));
    vec2 skewed = clamp(at - skew.xy - skew.zw * dot(at, skew.zw), -1.0, 1.0);
    vec4 moved = texture(picture, tile.xy + skewed * tile.zw);
    stored = moved.rg * 2.0 - 1.0;
    baked.b = min(moved.b * moved.a / max(baked.a, 0.002), 1.0);
#endif

    // Turn that into an offset in the frame, a loss of light and a coverage.
    vec2 own = stored * (curve.x + curve.y * stored * stored);
    vec2 offset = slopes.xy * own.x + slopes.zw * own.y;
#ifdef SLANT
    offset += turn;
#endif
    float lost = rim * (1.0 - baked.b) - averaged;
    float alpha = baked.a * clamp(fade, 0.0, sprite_opacity) * (1.0 - clear * min(2.0 * inward, 1.0));

#ifdef TO_MAP
    // Only solid water may weigh more than it covers.
    float heavy = mix(1.0, depth, step(SOLID.y, sprite_opacity));
    frag_colour = vec4(offset, lost, 1.0) * (alpha * heavy * mix(1.0, heavy, joining));
#else
    alpha *= opacity;
#ifdef WINDSCREEN
    alpha *= on_glass(uv);
#endif
    frag_colour = premultiplied(refracted(view.xy, view.zw, offset, lost, depth), alpha);
#endif
}
