// The small copy with its lamps made brighter, to glint in sharp water, or taken out, to be drawn as discs.

#include "constants.glsl"

uniform sampler2D scene;
uniform sampler2D lamps;  // From lamp_cells.frag.
uniform float lamp_gain;  // What is added of their light; -1 takes it all away.

in vec2 uv;

void main() {
    float share = texture(lamps, (floor(uv * LAMP_CELLS) + 0.5) / LAMP_CELLS).a;
    frag_colour = vec4(textureLod(scene, uv, 0.0).rgb * max(1.0 + lamp_gain * share, 0.0), 0.0);
}
