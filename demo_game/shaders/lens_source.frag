// The frame as the lens sees it: small, and with nothing clipped.
#include "vignette.glsl"
uniform sampler2D downsampled, spray;
in vec2 uv;
out vec4 colour;

void main() {
    vec4 over = texelFetch(spray, ivec2(gl_FragCoord.xy), 0);
    colour = vec4((texelFetch(downsampled, ivec2(uv * vec2(textureSize(downsampled, 0))), 0).rgb * (1.0 - over.a) + over.rgb) * vignette(uv), 1);
}
