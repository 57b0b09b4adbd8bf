// The summary of the scene's lamps that lamps.frag draws, in 4x2 regions. Its lower half holds their light,
// and its upper half where that lies. A filtered read between four regions gives their mean.

uniform sampler2D lamps;

const vec2 GLARE = vec2(0.05, 0.12);  // There are no lamps once bright things that are none cover this much.

vec4 whole_frame(float row) {
    return 0.5 * (textureLod(lamps, vec2(0.25, row), 0.0) + textureLod(lamps, vec2(0.75, row), 0.0));
}

// 1 where lamps are drawn as discs, and 0 where they stay in the picture inside each drop.
float night() {
    vec4 frame = whole_frame(0.75);
    return (1.0 - smoothstep(GLARE.x, GLARE.y, frame.z)) * frame.w;
}

// Of all that is bright enough to be a lamp, the share that is.
float lamp_share() {
    vec4 light = whole_frame(0.25);
    return smoothstep(0.1, 0.8, dot(light.rgb, vec3(1.0 / 3.0)) / max(light.a, 1e-12));
}
