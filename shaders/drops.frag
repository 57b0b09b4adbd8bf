// A drop: the small copy of the scene, seen through the baked offsets (Hargreaves, MotoGP).
// `picture` is the sheet: offsets in red and green, transmission in blue and the shape in alpha.

#include "optics.glsl"
#include "glass.glsl"

uniform sampler2D scene;
uniform sampler2D picture;
uniform vec2 curve;  // A stored s is the offset a s + b s^3.

in vec3 local;
in vec2 origin;
flat in vec4 tile_rect;
flat in vec4 turn;
flat in vec4 shade;
flat in vec2 entering;
in vec2 uv;
#ifdef SLANT
flat in vec4 skew;
#endif
#ifdef BOKEH
flat in float dimming;
#endif

void main() {
    vec2 at = vec2(local.x / local.y, local.z);
    vec4 baked = texture(picture, tile_rect.xy + at * tile_rect.zw);
#ifdef SLANT
    at = clamp(at - skew.xy - skew.zw * dot(at, skew.zw), -1.0, 1.0);
    vec4 moved = texture(picture, tile_rect.xy + at * tile_rect.zw);
    baked.rgb = vec3(moved.rg, min(moved.b * moved.a / max(baked.a, 0.002), 1.0));
#endif

    vec2 stored = baked.rg * 2.0 - 1.0;
    vec2 offset = stored * (curve.x + curve.y * stored * stored);
    vec2 turned = turn.xy * offset.x + turn.zw * offset.y;
    vec2 ray = entering + turned;
#ifdef SLANT
    ray -= entering * (0.5 * dot(turned, ray));  // Makes that sum a rotation, to second order.
#endif
    vec2 look = tangent_of(ray) * (gain * vec2(1.0 / aspect, -1.0) / FRAME_TANGENT);
    vec4 seen = textureLod(scene, origin + look, shade.z + shade.w * dot(offset, offset));

    float light = 1.0 - shade.y * (1.0 - baked.b);
#ifdef BOKEH
    light *= 1.0 - dimming * min(seen.a / max(seen.r + seen.g + seen.b, 1e-6), 1.0 / 3.0);
#endif
    float alpha = baked.a * shade.x * on_glass(uv);
    frag_colour = vec4(seen.rgb * (light * alpha), alpha);
}
