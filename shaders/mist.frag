// Mist: drops too small to see one by one. Together they scatter light from all around.

#include "glass.glsl"

uniform sampler2D scene;
uniform sampler2D picture;  // Its opacity, on a grid over the glass.
uniform vec3 mist_x;  // These take (uv, 1) to the grid on the glass.
uniform vec3 mist_y;
uniform float near_level;

in vec2 uv;

void main() {
    vec3 point = vec3(uv, 1.0);
    float alpha = texture(picture, vec2(dot(mist_x, point), dot(mist_y, point))).r * on_glass(uv);
    // Most of what it scatters comes from the sky, so the wide view is taken from above.
    vec3 near = textureLod(scene, uv, near_level).rgb;
    vec3 wide = textureLod(scene, vec2(0.25 + 0.5 * uv.x, 0.72 + 0.15 * uv.y), near_level + 1.0).rgb;
    frag_colour = vec4(mix(near, wide, 0.65) * alpha, alpha);
}
