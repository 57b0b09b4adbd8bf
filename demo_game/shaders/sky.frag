// Colours the cloud panorama for the time of day.
#include "air.glsl"
uniform sampler2D clouds;
in vec2 uv;
in vec3 glow;
in vec4 veil;
out vec4 colour;

void main() {
    vec2 cloud = texture(clouds, uv).rg;
    cloud *= cloud;
    vec3 light = mix(cloud_dark, cloud_light, cloud.r) + glow * (0.04 + cloud.g);
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
    colour = vec4(develop(light * veil.a + veil.rgb) + dither / 255.0, 1);
}
