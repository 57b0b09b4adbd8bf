// The summary of the scene's lamps that lamps.frag draws. Its lower half holds their light, and its upper
// half where that lies, so that mip level 3 is 4x2 regions of each and level 4 holds the whole frame.

uniform sampler2D lamps;
uniform vec2 daylight;  // Over this range of background brightness, bright pixels stop being lamps.

const vec2 LAMP_COVER = vec2(0.12, 0.25);  // Nor are they lamps if they cover this much: that is the sky.

// 1 where lamps are drawn as discs, and 0 where they stay in the picture inside each drop.
float night() {
    vec4 frame = 0.5 * (textureLod(lamps, vec2(0.25, 0.75), 4.0) + textureLod(lamps, vec2(0.75, 0.75), 4.0));
    return (1.0 - smoothstep(LAMP_COVER.x, LAMP_COVER.y, frame.z))
        * (1.0 - smoothstep(daylight.x, daylight.y, frame.w));
}
