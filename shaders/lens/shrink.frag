// The small copy of the scene: each texel is the exact average of the area that it covers in `picture`.
// Colours are linear light. Alpha is the share of that area which is bright enough to be a lamp.

#include "common/finite.glsl"

uniform sampler2D picture;
uniform vec2 picture_size;
uniform vec2 footprint;   // Texels of the picture for each texel here.
uniform vec2 lamp_range;  // Over these values a texel comes to count as a lamp's.

void main() {
    vec2 low = floor(gl_FragCoord.xy) * footprint;
    vec2 high = low + footprint;
    // Worked out here, since a software renderer is slow to read uniforms in a loop.
    vec2 texel = 1.0 / picture_size;
    float lamp_scale = 1.0 / (lamp_range.y - lamp_range.x);
    float lamp_start = -lamp_range.x * lamp_scale;
    vec4 sum = vec4(0.0);
    float total = 1e-9;
    for (float y = floor(low.y); y < high.y; y++) {
        float height = min(y + 1.0, high.y) - max(y, low.y);
        for (float x = floor(low.x); x < high.x; x++) {
            vec3 colour = textureLod(picture, (vec2(x, y) + 0.5) * texel, 0.0).rgb;
            float weight = height * (min(x + 1.0, high.x) - max(x, low.x));
#ifdef FLOATING
            weight = finite(colour) ? weight : 0.0;
            colour = finite(colour) ? max(colour, 0.0) : vec3(0.0);
#endif
            float peak = max(colour.r, max(colour.g, colour.b));
            float bright = clamp(peak * lamp_scale + lamp_start, 0.0, 1.0);
            sum += vec4(colour, bright * bright * bright) * weight;
            total += weight;
        }
    }
    frag_colour = sum / total;
}
