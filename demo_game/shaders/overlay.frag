// Everything blurred, as one premultiplied layer to lay over the sharp scene: the blur, then the spray, then the vignette.
// `downsampled`, the scene at this size, serves for a blur too slight for `blurred`.
#include "vignette.glsl"
uniform sampler2D downsampled, blurred, spray;
in vec2 uv;
out vec4 colour;

void main() {
    vec4 slight = texelFetch(downsampled, ivec2(gl_FragCoord.xy), 0), wide = texture(blurred, uv);
    vec4 blur = vec4(mix(slight.rgb, wide.rgb, smoothstep(0.35, 1.0, wide.a)), 1);
    blur *= smoothstep(0.15, 0.5, wide.a) * slight.a * slight.a;  // bikes have no alpha, and stay sharp
    vec4 over = texture(spray, uv);
    colour = mix(vec4(0, 0, 0, 1), over + blur * (1.0 - over.a), vignette(uv));
}
