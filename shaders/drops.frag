// A drop: the small copy of the scene, seen through the baked offsets (Hargreaves, MotoGP).
// `picture` is the sheet: offsets in red and green, transmission in blue and the shape in alpha.

#include "optics.glsl"
#include "glass.glsl"

uniform sampler2D scene;
uniform sampler2D picture;
uniform float rim;

in vec4 local;
in vec4 in_sheet;
in vec4 turn;
in vec4 view;
in vec4 slant;
in vec4 shade;
in vec3 uv;

const float OFFSET_KNEE = 0.3;  // As in render/sheet.py.
const float OFFSET_RANGE = 1.4;

void main() {
    vec2 at = vec2(local.x / local.y, local.z);
    float shape = texture(picture, in_sheet.xy + at * in_sheet.zw).a;
    at = clamp((at - slant.xy - slant.zw * dot(at, slant.zw)) * shade.x, -1.0, 1.0);
    vec4 baked = texture(picture, in_sheet.xy + at * in_sheet.zw);

    vec2 squeezed = baked.rg * 2.0 - 1.0;
    vec2 offset = OFFSET_KNEE * squeezed / (OFFSET_RANGE - abs(squeezed));
    vec2 ray = leaving(view.xy, turn.xy * offset.x + turn.zw * offset.y);
    float level = max(shade.z + uv.z * length(offset), 0.0);
    vec4 seen = textureLod(scene, to_uv(view.zw + place_along(ray) * gain), level);

    float through = min(baked.b * baked.a * shade.y / max(shape, 0.002), 1.0);
    float light = 1.0 - rim * length(turn.zw) * (1.0 - through);
#ifdef BOKEH
    light *= 1.0 - shade.w * min(3.0 * seen.a / max(seen.r + seen.g + seen.b, 1e-6), 1.0);
#endif
    float alpha = shape * local.w * on_glass(uv.xy);
    frag_colour = vec4(seen.rgb * (light * alpha), alpha);
}
