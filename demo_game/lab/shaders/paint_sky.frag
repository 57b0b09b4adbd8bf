// One face of the cubemap: rain cloud over a town, behind a belt of trees.
// A `bearing` is in turns, and a `rise` is the tangent of the elevation.
#include "light.glsl"

const float TAU = 6.2831853;
const float TEXEL = 0.003;  // radians, about

uniform float face;
in vec2 uv;
out vec4 colour;

float hash(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell) + 9999) * uvec2(1597334673u, 3812015801u);
    uint mixed = (bits.x ^ bits.y) * 1597334673u;
    return float((mixed ^ (mixed >> 15)) * 2246822519u >> 8) / 16777216.0;
}

float noise(vec2 at) {
    vec2 cell = floor(at);
    vec2 t = smoothstep(0.0, 1.0, at - cell);
    float low = mix(hash(cell), hash(cell + vec2(1, 0)), t.x);
    return mix(low, mix(hash(cell + vec2(0, 1)), hash(cell + 1.0), t.x), t.y);
}

float billows(vec2 at) {
    float sum = 0.0;
    for (float share = 0.5; share > 0.02; share *= 0.5) {
        sum += share * noise(at);
        at = mat2(1.7, 1.2, -1.2, 1.7) * at + 5.0;
    }
    return sum;
}

vec3 direction() {
    vec2 p = uv * 2.0 - 1.0;
    vec3 rays[6] = vec3[](
        vec3(1, -p.y, -p.x), vec3(-1, -p.y, p.x), vec3(p.x, 1, p.y),
        vec3(p.x, -1, -p.y), vec3(p.x, -p.y, 1), vec3(-p.x, -p.y, -1)
    );
    return normalize(rays[int(face)]);
}

vec3 clouds(vec3 ray) {
    vec2 at = ray.xz / (abs(ray.y) + 0.3) * 2.3;
    float thin = smoothstep(0.25, 0.75, billows(at + 0.35 * noise(at * 1.3 + 9.0)));
    float sunward = max(dot(ray, sun_direction), 0.0);
    vec3 sky = mix(mix(cloud_dark, cloud_light, thin), haze, exp(-abs(ray.y) * 5.0));
    return sky + sun_colour * (0.25 * pow(sunward, 5.0) + 0.75 * pow(sunward, 36.0)) * (0.65 + 0.7 * thin);
}

// A ring of `count` plots, some with a block of flats on them. `clear` is how much shows through the haze.
vec3 town(vec3 behind, float bearing, float rise, float count, float tallest, float clear) {
    float plot = floor(bearing * count);
    float across = (fract(bearing * count) - 0.5) * TAU / count;
    float half_width = (0.28 + 0.2 * hash(vec2(plot, count + 1.0))) * TAU / count;
    float height = tallest * (1.35 * hash(vec2(plot, count)) - 0.35);
    float solid = clamp(min(half_width - abs(across), height - rise) / TEXEL + 0.5, 0.0, 1.0);

    vec2 grid = vec2(across, rise) / (tallest * vec2(0.05, 0.058));
    vec2 pane = 1.0 - smoothstep(0.16, 0.36, abs(fract(grid) - 0.5));
    float glass = pane.x * pane.y * step(abs(across) + 0.008, half_width) * step(rise + 0.012, height);
    float random = hash(floor(grid) + plot * 37.0);
    vec3 wall = cloud_light * (0.2 + 0.22 * hash(vec2(plot, count + 2.0))) * (1.0 - 0.6 * glass);
    vec3 lit = mix(vec3(1.0, 0.68, 0.32), vec3(0.7, 0.85, 1.0), step(0.8, fract(random * 91.0)));
    wall += lit * glass * step(random, windows) * (0.3 + 0.8 * fract(random * 53.0));
    return mix(behind, mix(haze, wall, clear), solid);
}

vec3 trees(vec3 behind, vec3 ray, float rise, float tallest, float clear) {
    vec2 ring = normalize(ray.xz);
    vec2 leaves = vec2(atan(ray.x, -ray.z), rise) / tallest;
    float foliage = billows(leaves * 5.0);
    float crown = tallest * (0.6 * noise(ring / tallest * 1.4) + 0.28 * noise(ring * 3.0) + 0.5 * foliage - 0.13);
    vec3 green = cloud_light * vec3(0.11, 0.17, 0.11) * (0.1 + 1.3 * foliage * (0.5 + rise / tallest));
    return mix(behind, mix(haze, green, clear), clamp((crown - rise) / (1.5 * TEXEL), 0.0, 1.0));
}

void main() {
    vec3 ray = direction();
    float rise = ray.y / max(length(ray.xz), 1e-4);
    float bearing = atan(ray.x, -ray.z) / TAU + 0.5;
    vec3 seen = clouds(ray);
    if (rise < 0.4 && rise > -0.05) {
        seen = town(seen, bearing, rise, 56.0, 0.24, 0.3);
        seen = town(seen, bearing, rise, 30.0, 0.27, 0.58);
        seen = trees(seen, ray, rise, 0.11, 0.68);
        seen = trees(seen, ray, rise, 0.17, 0.84);
    }
    // Seen from close to it, wet ground is a dim mirror of the sky.
    vec3 sheen = 0.5 * clouds(vec3(ray.x, -ray.y, ray.z)) + 0.02 * lamp_colour;
    vec3 tarmac = mix(0.55 * haze, sheen, smoothstep(0.0, 0.25, -ray.y));
    colour = vec4(mix(seen, tarmac, smoothstep(0.0, 2.0 * TEXEL, -rise)), 1.0);
}
