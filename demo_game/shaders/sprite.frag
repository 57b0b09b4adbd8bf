// Red in `sprites` blends from `dark` to `bright`, both premultiplied.
// A SOFT sprite has no depth buffer to test against, and fades where it meets the scene.
// The others are cut out below `cut`, so that trees can be drawn nearest first and hide those behind.
#include "depth.glsl"
uniform sampler2D sprites;
uniform vec2 pixel;
uniform float cut;
in vec2 uv;
flat in vec4 dark, bright;
flat in float range;
in float height;
out vec4 colour;

// A long lens sees the road edge on, where a fade by depth alone would be a hard line.
const float FADE_METRES = 0.5, FADE_HEIGHT = 0.3;

void main() {
    vec4 texel = texture(sprites, uv);
    colour = mix(dark, bright, texel.r);
#if SOFT
    float behind = 1.0 / inverse_depth(texture(scene_depth, gl_FragCoord.xy * pixel).r);
    colour *= texel.a * clamp(min((behind - range) / FADE_METRES, height / FADE_HEIGHT), 0.0, 1.0);
#else
    if (texel.a < cut) discard;
    colour *= cut > 0.0 ? 1.0 : texel.a;
#endif
}
