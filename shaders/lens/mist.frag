// Mist: drops too small to see. They scatter light from all around, and much of that comes from the sky.

#include "lens/soft_layer.glsl"

uniform float haze;
uniform float mist_level;

void main() {
    vec3 light = mix(surround_at(frame_uv(), mist_level), sky_and_ground().rgb, haze);
#ifdef TINTED
    light = through_liquid(light, frame_uv(), 2.0 * THINNEST, 0.0);
#endif
    float root = coating_here().r;
    frag_colour = layer_colour(light, root * root);
}
