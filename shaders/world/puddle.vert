// A corner of the octagon round one hollow in the ground. See standing_water.glsl for the terms.
#include "world/camera.glsl"
#include "world/standing_water.glsl"

const float BLURRED_TEXELS = 8.0;  // a sharper sky would flicker as its details passed the corners

in vec3 offset;
in vec2 uv;
in float opacity;

out vec3 surface;  // the offset of this point
out vec2 bed_uv;
out float fade;
out vec4 corner_reflection;  // of the sky alone

void main() {
    surface = offset;
    bed_uv = uv;
    fade = opacity;
    gl_Position = on_the_ground(offset);

    // A texel above the horizon at least, or the blur would bring in the cubemap's ground.
    vec3 ray = unit(offset);
    vec3 reflected = vec3(ray.x, max(-ray.y, 1.0 / BLURRED_TEXELS), ray.z);
    corner_reflection = vec4(blurred_sky(reflected, BLURRED_TEXELS), 1.0) * displayed_reflectance(-ray.y);
}
