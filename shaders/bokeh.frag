// Adds the discs that bokeh.vert placed.

#include "glass.glsl"

uniform float sharpness;  // The disc's radius over the width of its edge.
uniform float encoded;    // 1 if the frame is encoded for display, 0 if it is linear light.

in vec4 discs[8];
in vec4 rows[2];
in vec2 uv;

const float NIGHT_GREY = 0.14;  // What an encoded frame is taken to hold under the discs.

vec3 disc(vec4 lamp, float y) {
    return lamp.rgb * clamp((1.0 - lamp.w * lamp.w - y * y) * (0.5 * sharpness) + 0.5, 0.0, 1.0);
}

void main() {
    vec3 light = disc(discs[0], rows[0].x) + disc(discs[1], rows[0].y)
        + disc(discs[2], rows[0].z) + disc(discs[3], rows[0].w)
        + disc(discs[4], rows[1].x) + disc(discs[5], rows[1].y)
        + disc(discs[6], rows[1].z) + disc(discs[7], rows[1].w);
    // Rolling off by the strongest channel keeps a bright disc's colour from clipping to white.
    float peak = max(light.r, max(light.g, light.b));
    float level = sqrt(peak / (1.0 + 1.5 * peak) + NIGHT_GREY * NIGHT_GREY) - NIGHT_GREY;
    vec3 shown = sqrt(light / max(peak, 1e-9)) * level;
    frag_colour = vec4((encoded > 0.5 ? shown : light) * on_glass(uv), 0.0);
}
