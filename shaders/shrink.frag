// The small copy of the scene: each texel is the exact average of the area that it covers in `frame`.
// Alpha is the brightness that lamps give to that average.

uniform sampler2D frame;
uniform vec2 frame_size;
uniform vec2 footprint;  // Texels of the frame for each texel here.
uniform vec2 pairs;      // The most pairs of texels that a footprint touches.
uniform vec2 lamp_range; // Over this range of values a pixel comes to count as a lamp.
uniform float encode;    // 1 if the frame is linear light that the game shows as sRGB.

const float FINITE = 1e30;
const float LAMP_REACH = 0.05;  // In frame heights.

// One filtered tap gives two texels any weights. This returns where to put it, and their total weight.
vec2 tap(float first, float low, float high) {
    float near = clamp(min(first + 1.0, high) - max(first, low), 0.0, 1.0);
    float far = clamp(high - first - 1.0, 0.0, 1.0);
    return vec2(first + 0.5 + far / max(near + far, 1e-6), near + far);
}

float peak_of(vec3 colour) {
    return max(colour.r, max(colour.g, colour.b));
}

// 1 for something small, like a lamp, and 0 if two of four points around it are nearly as bright.
float isolation(vec2 uv, float peak) {
    vec2 reach = LAMP_REACH * vec2(frame_size.y / frame_size.x, 1.0);
    vec4 around = vec4(
        peak_of(textureLod(frame, uv + reach, 0.0).rgb),
        peak_of(textureLod(frame, uv - reach, 0.0).rgb),
        peak_of(textureLod(frame, uv + reach * vec2(1.0, -1.0), 0.0).rgb),
        peak_of(textureLod(frame, uv - reach * vec2(1.0, -1.0), 0.0).rgb));
    float alike = dot(smoothstep(0.35, 0.7, around / max(peak, 1.0)), vec4(1.0));
    return alike < 1.8 ? 1.0 - smoothstep(1.1, 1.8, alike) : 0.0;
}

void main() {
    vec2 low = floor(gl_FragCoord.xy) * footprint;
    vec2 high = low + footprint;
    vec4 sum = vec4(0.0);
    float total = 1e-9;
    float peak = 0.0;
    for (float j = 0.0; j < pairs.y; j += 1.0) {
        vec2 row = tap(floor(low.y) + 2.0 * j, low.y, high.y);
        for (float i = 0.0; i < pairs.x; i += 1.0) {
            vec2 column = tap(floor(low.x) + 2.0 * i, low.x, high.x);
            vec3 colour = textureLod(frame, vec2(column.x, row.x) / frame_size, 0.0).rgb;
            // NaN fails every comparison, so this leaves it out along with infinity.
            if (abs(colour.r) + abs(colour.g) + abs(colour.b) < FINITE) {
                float lamp = smoothstep(lamp_range.x, lamp_range.y, peak_of(colour));
                peak = max(peak, peak_of(colour));
                sum += vec4(colour, lamp * dot(colour, vec3(1.0 / 3.0))) * (column.y * row.y);
                total += column.y * row.y;
            }
        }
    }
    sum /= total;
    sum.a *= isolation((low + high) / (2.0 * frame_size), peak);
    vec4 curve = 1.055 * pow(max(sum, 0.0), vec4(1.0 / 2.4)) - 0.055;
    frag_colour = encode > 0.5 ? max(curve, min(12.92 * sum, 0.04)) : sum;
}
