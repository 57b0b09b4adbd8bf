// The optics of a water surface: Snell's law, and Schlick's approximation to Fresnel's.
#include "world/unit.glsl"

const float WATER_INDEX = 1.333;
const float HEAD_ON = pow((WATER_INDEX - 1.0) / (WATER_INDEX + 1.0), 2.0);

uniform samplerCube surroundings;

float reflectance(float cosine) {
    float away = 1.0 - clamp(cosine, 0.0, 1.0);
    float squared = away * away;
    return HEAD_ON + (1.0 - HEAD_ON) * squared * squared * away;
}
