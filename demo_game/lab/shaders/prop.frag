// A material is a colour, and how much it shines with the lamps' own light.
#include "phong.glsl"

in vec3 position;
flat in vec3 normal;
flat in vec4 material;
out vec4 colour;

void main() {
    vec3 lit = phong(position, normal, material.rgb, 0.3, 30.0, 1.0) + material.a * lamp_colour * 2.0;
    colour = vec4(hazed(lit, position), 1.0);
}
