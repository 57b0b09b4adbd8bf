// One texel. Colour: the light of the sky beyond the frame. Alpha: how far it is day, from 0 to 1.
//
// A camera exposes for the ground, and the sky that lights the ground is several times brighter. Each term is
// a smooth mean over the whole frame, so that nothing in the scene can make the sky flicker.

#include "constants.glsl"

uniform sampler2D picture;  // The small copy.
uniform float level;        // Its coarsest mip level.
uniform vec4 given_sky;     // Alpha is 1 if the game gave one.
uniform float sky_share;    // Less than 1 under a roof.

const float ROWS = 4.0, COLUMNS = 8.0;

float grey(vec3 colour) {
    return dot(colour, vec3(1.0 / 3.0));
}

float saturation(vec3 colour) {
    float brightest = max(colour.r, max(colour.g, colour.b));
    return (brightest - min(colour.r, min(colour.g, colour.b))) / (brightest + 1e-3);
}

void main() {
    float mean_root = 0.0;  // Roots keep a few bright lamps from counting as daylight.
    float colourful = 0.0;
    vec3 top = vec3(0.0);
    for (float row = 0.5; row < ROWS; row++) {
        top = vec3(0.0);  // The last row is the top one.
        for (float column = 0.5; column < COLUMNS; column++) {
            vec3 light = textureLod(picture, vec2(column / COLUMNS, row / ROWS), level).rgb;
            mean_root += sqrt(grey(light)) / (ROWS * COLUMNS);
            colourful += min(saturation(light) / VIVID, 1.0) / (ROWS * COLUMNS);
            top += light;
        }
    }
    float mean = mean_root * mean_root;
    float past_dusk = smoothstep(DUSK.x, DUSK.y, mean_root);
    float gain = mix(SKY_GAINS.x, SKY_GAINS.y, past_dusk);
    float brightness = mean + min((gain - 1.0) * mean, MOST_ADDED_SKY);

    // By day the sky is bluer than what it lights. A grey scene keeps a grey sky.
    vec3 daylight = 1.0 + vec3(-1.0, 0.0, 1.0) * (SKY_BLUE * colourful * past_dusk);
    vec3 colour = mix(daylight, (top + 1e-3) / (grey(top) + 1e-3), SKY_COLOUR);
    vec3 sky = mix(brightness * colour, given_sky.rgb, given_sky.a) * sky_share;
    frag_colour = vec4(min(sky, LARGEST_HALF_FLOAT), smoothstep(DAYLIGHT.x, DAYLIGHT.y, mean_root));
}
