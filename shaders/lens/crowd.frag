// A blurred crowd: refracts the water map, into which sprite.frag added the drops and rivulets.

#include "lens/soft_layer.glsl"

uniform sampler2D picture;  // The water map: offset, lost light and 1, each times a weight.
uniform float opacity;
uniform float joining;

void main() {
    vec4 sum = texture(picture, uv);
    vec3 mean = sum.rgb / max(sum.a, 1e-4);
    // The weight is the coverage up to 1, and beyond that a power of depth.
    float coverage = min(sum.a, 1.0);
    float depth = pow(max(sum.a, 1.0), 1.0 / (1.0 + joining));
    vec2 centre = view_centre(from_uv(uv));
    vec3 light = refracted(centre, ray_through(centre), mean.xy, mean.z, depth);
    frag_colour = layer_colour(light, coverage * opacity);
}
