// What sky.frag found out about the frame's light.

uniform sampler2D sky;

// Colour: the light of the sky beyond the frame. Alpha: the ground's brightness.
vec4 sky_and_ground() {
    return textureLod(sky, vec2(0.25, 0.5), 0.0);
}

// From 0 at night to 1 by day.
float daylight() {
    return textureLod(sky, vec2(0.75, 0.5), 0.0).a;
}
