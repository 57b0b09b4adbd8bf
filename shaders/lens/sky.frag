// Two texels, which sky.glsl reads: the light of the sky and the ground, and how far it is day.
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
    float ground = 0.0;
    vec3 top = vec3(0.0);
    for (float column = 0.5; column < COLUMNS; column++) {
        for (float row = 0.5; row < ROWS; row++) {
            vec3 light = textureLod(picture, vec2(column / COLUMNS, row / ROWS), level).rgb;
            mean_root += sqrt(grey(light)) / (ROWS * COLUMNS);
            colourful += min(saturation(light) / VIVID, 1.0) / (ROWS * COLUMNS);
            ground += row < 1.0 ? grey(light) / COLUMNS : 0.0;
            top += row > ROWS - 1.0 ? light : vec3(0.0);
        }
    }
    float mean = mean_root * mean_root;
    float past_dusk = smoothstep(DUSK.x, DUSK.y, mean_root);
    float gain = mix(SKY_GAINS.x, SKY_GAINS.y, past_dusk);
    float brightness = mean + min((gain - 1.0) * mean, MOST_ADDED_SKY);

    // By day the sky is bluer than what it lights. A grey scene keeps a grey sky.
    vec3 bluish = 1.0 + vec3(-1.0, 0.0, 1.0) * (SKY_BLUE * colourful * past_dusk);
    vec3 colour = mix(bluish, (top + 1e-3) / (grey(top) + 1e-3), SKY_COLOUR);
    vec3 sky = mix(brightness * colour, given_sky.rgb, given_sky.a) * sky_share;
    float day = smoothstep(DAYLIGHT.x, DAYLIGHT.y, mean_root);
    frag_colour = gl_FragCoord.x < 1.0 ? min(vec4(sky, ground), LARGEST_HALF_FLOAT) : vec4(day);
}
