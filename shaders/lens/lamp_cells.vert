// A triangle over the viewport, which also tells lamp_cells.frag how far it is night.

#include "constants.glsl"

uniform sampler2D scene;
uniform float level;    // The scene's mip level whose texels are the size of a cell.
uniform float clipped;  // 1 if the frame stops at white, so that by day a lamp looks like white paint.

in vec2 corner;
out vec2 uv;
flat out float night;

void main() {
    float brightness = 0.0;
    for (float nth = 0.5; nth < 32.0; nth++) {
        vec4 tap = textureLod(scene, vec2(fract(nth / 8.0), (floor(nth / 8.0) + 0.5) / 4.0), level + 2.0);
        brightness += sqrt(dot(tap.rgb, vec3(1.0 / 3.0))) / 32.0;
    }
    night = 1.0 - clipped * smoothstep(DAYLIGHT.x, DAYLIGHT.y, brightness);
    uv = corner;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
