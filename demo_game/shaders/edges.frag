// Anti-aliasing for a scene of one sample a pixel: blurs along each edge, and not across it.
// The edge's direction is the structure tensor's of each 2x2 block of pixels and the four corners round it.
// Offsets and `size` are in pixels.
uniform sampler2D picture;
uniform vec2 size;
out vec4 colour;

const vec3 LUMA = vec3(0.4, 0.5, 0.1);
const float AGREEMENT = 0.55;
const float FAINT = 0.001;  // an edge of less than about this contrast, squared, is left as it is

vec3 read(vec2 offset) { return texelFetch(picture, ivec2(clamp(gl_FragCoord.xy + offset, vec2(0), size - 1.0)), 0).rgb; }

// A slope as a complex number, squared, so that the two sides of a line agree; and that square's length.
vec3 squared_slope(float level) {
    float x = dFdx(level), y = dFdy(level);
    return vec3(x * x - y * y, 2.0 * x * y, x * x + y * y);
}

void main() {
    vec3 here = read(vec2(0));
    vec2 outward = 4.0 * fract(0.5 * gl_FragCoord.xy) - 2.0;
    vec3 slope = squared_slope(dot(here, LUMA)) + squared_slope(dot(read(outward), LUMA));
    float strength = length(slope.xy) + 1e-8, energy = slope.z;
    // Where the two slopes disagree this is fine detail, not an edge.
    float edge = clamp((strength - AGREEMENT * energy) / (FAINT + (1.0 - AGREEMENT) * energy), 0.0, 1.0);
    vec2 along = vec2(-slope.y, slope.x + strength) + vec2(1e-9, 0);
    along /= max(abs(along.x), abs(along.y));
    vec3 smoothed = 0.26 * here + 0.22 * (read(along) + read(-along)) + 0.15 * (read(2.0 * along) + read(-2.0 * along));
    colour = vec4(mix(here, smoothed, edge), 1);
}
