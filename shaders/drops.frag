// A drop: the small copy of the scene, seen through the baked offsets (Hargreaves, MotoGP).
// `picture` is the sheet. It holds the offsets in red and green, the transmission in blue and the shape in alpha.

#include "optics.glsl"
#include "glass.glsl"

uniform sampler2D scene;
uniform sampler2D picture;
uniform float rim;

in vec4 in_tile;
in vec4 turn;
in vec4 view;
in vec3 shade;
in vec2 uv;

void main() {
    vec4 baked = texture(picture, vec2(in_tile.x + in_tile.y / in_tile.z, in_tile.w));
    vec2 offset = baked.rg * 2.0 - 1.0;
    vec2 ray = view.xy + turn.xy * offset.x + turn.zw * offset.y;
    vec4 seen = textureLod(scene, to_uv(view.zw + place_along(ray) * gain), shade.y);

    float light = 1.0 - rim * min(length(turn.zw), 1.0) * (1.0 - baked.b);
#ifdef BOKEH
    light *= 1.0 - shade.z * min(3.0 * seen.a / max(seen.r + seen.g + seen.b, 1e-6), 1.0);
#endif
    float alpha = baked.a * shade.x * on_glass(uv);
    frag_colour = vec4(seen.rgb * (light * alpha), alpha);
}
