// The optics of a water surface: Schlick's approximation to Fresnel's term, and the cubemap that it shows.
// Directions have y up. world_pass.py defines WATER_INDEX.
#include "world/unit.glsl"

const float HEAD_ON = pow((WATER_INDEX - 1.0) / (WATER_INDEX + 1.0), 2.0);

uniform samplerCube cubemap;
uniform mat4 to_cubemap;  // a rotation, since a game's cubemap is in the game's axes

float reflectance(float cosine) {
    float grazing = 1.0 - clamp(cosine, 0.0, 1.0);
    float squared = grazing * grazing;
    return HEAD_ON + (1.0 - HEAD_ON) * squared * squared * grazing;
}

vec3 sky(vec3 direction) {
    return texture(cubemap, mat3(to_cubemap) * direction).rgb;
}

// The same from the mip level that has this many texels across a face.
vec3 blurred_sky(vec3 direction, float texels) {
    float level = log2(float(textureSize(cubemap, 0).x) / texels);
    return textureLod(cubemap, mat3(to_cubemap) * direction, level).rgb;
}
