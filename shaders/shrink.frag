// The small copy of the scene: each texel is the exact average of the area that it covers in `frame`.
// Alpha is the brightness that lamps give to that average.
//
// A footprint touches at most COLUMNS by ROWS pairs of texels. They are constants so that the loops unroll.

uniform sampler2D frame;
uniform vec2 frame_size;
uniform vec2 footprint;  // Texels of the frame for each texel here.

#ifdef FLOATING
const vec2 LAMP_RANGE = vec2(1.0, 1.5);  // Over these values a pixel comes to count as a lamp.
#else
const vec2 LAMP_RANGE = vec2(0.72, 0.94);
#endif
const float LAMP_REACH = 0.05;  // In frame heights.
const float FINITE = 1e30;

// One filtered tap gives two texels any weights. This returns where to put it, and their total weight.
vec2 tap(float low, float span, int pair, float texels) {
    float first = floor(low) + 2.0 * float(pair);
    float near = clamp(min(first + 1.0, low + span) - max(first, low), 0.0, 1.0);
    float far = clamp(low + span - first - 1.0, 0.0, 1.0);
    return vec2((first + 0.5 + far / max(near + far, 1e-6)) / texels, near + far);
}

float peak_of(vec3 colour) {
    return max(colour.r, max(colour.g, colour.b));
}

// 1 for something small, like a lamp, and 0 if any of three points around it is nearly as bright.
float isolation(vec2 uv, float peak) {
    vec2 reach = LAMP_REACH * vec2(frame_size.y / frame_size.x, 1.0);
    vec3 around = vec3(
        peak_of(texture(frame, uv + reach * vec2(0.0, 1.2)).rgb),
        peak_of(texture(frame, uv + reach * vec2(1.0, -0.6)).rgb),
        peak_of(texture(frame, uv + reach * vec2(-1.0, -0.6)).rgb));
    float alike = dot(clamp(around * (3.0 / max(peak, 1.0)) - 1.0, 0.0, 1.0), vec3(1.0));
    return alike < 1.0 ? 1.0 - alike : 0.0;
}

void main() {
    vec2 low = floor(gl_FragCoord.xy) * footprint;
    vec4 sum = vec4(0.0);
    float total = 1e-9;
    float peak = 0.0;
    for (int j = 0; j < ROWS; j++) {
        vec2 row = tap(low.y, footprint.y, j, frame_size.y);
        for (int i = 0; i < COLUMNS; i++) {
            vec2 column = tap(low.x, footprint.x, i, frame_size.x);
            vec3 colour = texture(frame, vec2(column.x, row.x)).rgb;
            float weight = column.y * row.y;
#ifdef FLOATING
            // NaN fails every comparison, so this leaves it out along with infinity.
            bool finite = abs(colour.r) + abs(colour.g) + abs(colour.b) < FINITE;
            colour = finite ? colour : vec3(0.0);
            weight = finite ? weight : 0.0;
            peak = max(peak, peak_of(colour));
#endif
            float lamp = clamp((peak_of(colour) - LAMP_RANGE.x) * (1.0 / (LAMP_RANGE.y - LAMP_RANGE.x)), 0.0, 1.0);
            colour *= weight;
            sum += vec4(colour, lamp * (colour.r + colour.g + colour.b));
            total += weight;
        }
    }
    sum /= total;
    sum.a *= isolation((low + 0.5 * footprint) / frame_size, peak) / 3.0;
#ifdef ENCODE
    sum = max(1.055 * pow(max(sum, 0.0), vec4(1.0 / 2.4)) - 0.055, min(12.92 * sum, 0.04));
#endif
    frag_colour = sum;
}
