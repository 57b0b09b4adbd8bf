// Refraction and reflection of the surroundings, blended by Fresnel's term.
#include "world/lamps.glsl"
#include "world/water.glsl"

const float LAMP_SHARPNESS = 12.0;

in vec3 surface;
in vec3 outward;
in float along;
flat in vec4 blurred;
flat in vec2 alpha_and_pixels;

vec3 seen(vec3 ray) {
    // A drop shows about one face of the cube across its radius. Finer detail would only glitter.
    float pixels = alpha_and_pixels.y;
    float level = log2(float(textureSize(surroundings, 0).x) / pixels) - 1.0;
    vec3 lamps = lamps_seen(surface, ray, vec3(min(2.0 * pixels, LAMP_SHARPNESS)));
    return textureLod(surroundings, ray, level).rgb + lamps;
}

void main() {
    vec3 ray = unit(surface);
    vec3 normal = unit(outward);
    float cosine = -dot(ray, normal);
    if (cosine <= 0.0) discard;

    // The ray leaves by the far side of the sphere that fits the surface here, which turns the picture over.
    vec3 inside = refract(ray, normal, 1.0 / WATER_INDEX);
    vec3 leaving = refract(inside, -reflect(normal, inside), WATER_INDEX);

    vec3 sharp = mix(seen(leaving), seen(reflect(ray, normal)), reflectance(cosine));
    vec3 colour = mix(sharp, blurred.rgb, blurred.a);

    // Near its rim a sphere has cos^2 = 2 x (the distance to the rim) / radius: that smooths the last pixel.
    // A long smear thins toward its ends, as a streak does.
    float squared = cosine * cosine;
    float edge = mix(min(0.5 * squared * alpha_and_pixels.y, 1.0), max(squared - along * along, 0.0), blurred.a);
    frag_colour = vec4(colour, 1.0) * alpha_and_pixels.x * edge;
}
