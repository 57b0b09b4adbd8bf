// Tarmac with parking bays. Rain darkens it and makes it shine; WorldRain lays the puddles over it.
#include "phong.glsl"

const float STONE_TILE = 1.1;  // metres that the grain covers
const float STAIN_TILE = 23.0;
const vec2 BAY = vec2(2.6, 17.0);

uniform sampler2D grain;
uniform float wetness;
uniform float focus;  // metres; 0 keeps everything sharp

in vec3 position;
out vec4 colour;

float paint(vec2 at) {
    vec2 from_line = abs(fract((at + vec2(1.6, 1.0)) / BAY + 0.5) - 0.5) * BAY;
    vec2 pixel = fwidth(at);
    float line = clamp((0.05 - from_line.x) / pixel.x + 0.5, 0.0, 1.0) * min(0.1 / pixel.x, 1.0);
    return line * clamp((from_line.y - 3.5) / pixel.y + 0.5, 0.0, 1.0);
}

void main() {
    vec3 ray = position - eye;
    float range = length(ray);
    float blur = focus > 0.0 ? 4.0 * abs(1.0 - focus / range) : -1.0;
    vec3 stones = texture(grain, position.xz / STONE_TILE, blur).rgb * 2.0 - 1.0;
    vec2 slope = stones.xy;
    float bump = stones.z;
    float stain = texture(grain, position.xz / STAIN_TILE, blur).a * 2.0 - 1.0;

    float open = smoothstep(-0.6, 0.4, outside_roof(position) + 0.3 * stain);
    float wet = min(3.0 * wetness, 1.0) * open;
    float painted = paint(position.xz) * clamp(0.75 + stain + 0.4 * bump, 0.0, 1.0);
    vec3 albedo = mix(vec3(0.36, 0.36, 0.37) * (1.0 + 0.4 * bump + 0.22 * stain), vec3(1.1), painted);

    vec3 normal = normalize(vec3(-0.2 * slope.x, 1.0, -0.2 * slope.y));
    float shine = wet * (0.75 - 0.5 * stain);
    vec3 lit = phong(position, normal, albedo * (1.0 - 0.45 * wet), shine, 160.0, 0.45 + 0.55 * open);

    // A rough film of water mirrors the sky dimly, and more so at a grazing angle.
    float grazing = 1.0 + dot(ray, normal) / range;
    float sunward = lobe(dot(ray / range, vec3(sun_direction.x, 0.0, sun_direction.z)), 6.0);
    lit += (haze + 0.6 * sun_colour * sunward) * shine * (0.03 + 0.36 * pow(max(grazing, 0.0), 4.0));
    colour = vec4(hazed(lit, position), 1.0);
}
