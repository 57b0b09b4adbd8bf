// The small copy of the scene: each texel is the exact average of the area that it covers in `picture`.
// Alpha is the brightness that comes from pixels bright enough to be lamps.
//
// A footprint touches at most COLUMNS by ROWS pairs of texels. They are constants so that the loops unroll.

uniform sampler2D picture;
uniform vec2 picture_size;
uniform vec2 footprint;  // Texels of the picture for each texel here.

#ifdef FLOATING
const vec2 LAMP_RANGE = vec2(1.0, 1.5);  // Over these values a pixel comes to count as a lamp.
#else
const vec2 LAMP_RANGE = vec2(0.45, 0.92);
#endif
const float FINITE = 1e30;

// One filtered tap gives two texels any weights. This returns where to put it, and their total weight.
vec2 tap(float low, float span, int pair, float texels) {
    float first = floor(low) + 2.0 * float(pair);
    float near = clamp(min(first + 1.0, low + span) - max(first, low), 0.0, 1.0);
    float far = clamp(low + span - first - 1.0, 0.0, 1.0);
    return vec2((first + 0.5 + far / max(near + far, 1e-6)) / texels, near + far);
}

void main() {
    vec2 low = floor(gl_FragCoord.xy) * footprint;
    vec4 sum = vec4(0.0);
    float total = 1e-9;
    for (int j = 0; j < ROWS; j++) {
        vec2 row = tap(low.y, footprint.y, j, picture_size.y);
        for (int i = 0; i < COLUMNS; i++) {
            vec2 column = tap(low.x, footprint.x, i, picture_size.x);
            vec3 colour = texture(picture, vec2(column.x, row.x)).rgb;
            float weight = column.y * row.y;
#ifdef FLOATING
            // NaN fails every comparison, so this leaves it out along with infinity.
            bool finite = abs(colour.r) + abs(colour.g) + abs(colour.b) < FINITE;
            colour = finite ? colour : vec3(0.0);
            weight = finite ? weight : 0.0;
#endif
            float peak = max(colour.r, max(colour.g, colour.b));
            float lamp = clamp((peak - LAMP_RANGE.x) * (1.0 / (LAMP_RANGE.y - LAMP_RANGE.x)), 0.0, 1.0);
            colour *= weight;
            sum += vec4(colour, lamp * lamp * (colour.r + colour.g + colour.b));
            total += weight;
        }
    }
    sum *= vec4(1.0, 1.0, 1.0, 1.0 / 3.0) / total;
#ifdef ENCODE
    sum = max(1.055 * pow(max(sum, 0.0), vec4(1.0 / 2.4)) - 0.055, min(12.92 * sum, 0.04));
#endif
    frag_colour = sum;
}
