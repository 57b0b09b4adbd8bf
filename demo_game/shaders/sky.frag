// Colours the cloud panorama for the time of day. See clouds.frag and lighting.glsl for the terms.
#include "lighting.glsl"
uniform sampler2D clouds;
in vec2 uv;
in vec3 glow;
in vec4 fog;
out vec4 colour;

void main() {
    vec2 cloud = texture(clouds, uv).rg;
    float through = cloud.r * cloud.r, sunlit = cloud.g * cloud.g;
    vec3 light = mix(cloud_dark, cloud_light, through) + glow * (0.04 + sunlit);
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
    colour = vec4(tone_map(light * fog.a + fog.rgb) + dither / 255.0, 1);
}
