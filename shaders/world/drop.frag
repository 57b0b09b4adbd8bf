// A near drop refracts and reflects the cubemap, blended by Fresnel's term. See drop.vert for the inputs.
#include "world/lamps.glsl"
#include "world/water.glsl"

const float LAMP_SHARPNESS = 12.0;

in vec3 surface;
in vec3 outward;
in float along;
flat in vec3 streak_colour;
flat in float blur;
flat in float alpha;
flat in float pixels;

vec3 light_from(vec3 ray) {
    // A drop shows about one face of the cube across its radius. Finer detail would only glitter.
    return blurred_sky(ray, 2.0 * pixels) + lamps_seen(surface, ray, vec3(min(2.0 * pixels, LAMP_SHARPNESS)));
}

void main() {
    vec3 ray = unit(surface);
    vec3 normal = unit(outward);
    float cosine = -dot(ray, normal);
    if (cosine <= 0.0) discard;

    // The ray leaves by the far side of the sphere that fits the surface here, which turns the picture over.
    vec3 inside = refract(ray, normal, 1.0 / WATER_INDEX);
    vec3 leaving = refract(inside, -reflect(normal, inside), WATER_INDEX);

    vec3 sharp = mix(light_from(leaving), light_from(reflect(ray, normal)), reflectance(cosine));
    vec3 colour = mix(sharp, streak_colour, blur);

    // Near its rim a sphere has cos^2 = 2 x (the distance to the rim) / radius: that smooths the last pixel.
    // A long trail thins toward its ends, as a streak does.
    float squared = cosine * cosine;
    float edge = mix(min(0.5 * squared * pixels, 1.0), max(squared - along * along, 0.0), blur);
    frag_colour = vec4(colour, 1.0) * alpha * edge;
}
