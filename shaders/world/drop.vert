// A near drop: the outline r = 1 + sum of c[n] cos(n theta), turned about its axis and drawn out by its motion.
#include "world/scene.glsl"
#include "world/glow.glsl"
#include "world/grid.glsl"

const int TERMS = 12;

in vec3 offset;
in float radius;
in vec3 smear;
in float opacity;
in vec3 axis;
in vec4 terms_0;
in vec4 terms_4;
in vec4 terms_8;

out vec3 surface;
out vec3 outward;
out float along;  // from -1 at the head of the smear to 1 at its tail
flat out vec4 blurred;  // the colour of a streak, and how much of it replaces the sharp picture
flat out vec2 alpha_and_pixels;

void main() {
    vec2 place = grid_place();
    float theta = place.y * PI;
    mat3x4 terms = mat3x4(terms_0, terms_4, terms_8);
    vec2 turn = vec2(cos(theta), sin(theta));
    vec2 wave = vec2(1.0, 0.0);  // cos and sin of n theta
    float r = 1.0;
    float r_slope = 0.0;
    for (int n = 0; n < TERMS; n++) {
        r += terms[n / 4][n % 4] * wave.x;
        r_slope -= terms[n / 4][n % 4] * float(n) * wave.y;
        wave = vec2(wave.x * turn.x - wave.y * turn.y, wave.y * turn.x + wave.x * turn.y);
    }

    vec3 east = normalize(cross(axis, abs(axis.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    vec3 side = east * cos(place.x) + cross(axis, east) * sin(place.x);
    vec3 radial = axis * turn.x + side * turn.y;
    outward = normalize(radial * r - (side * turn.x - axis * turn.y) * r_slope);

    // The side that faces backward stays where the drop was when the shutter opened.
    float behind = step(0.0, dot(outward, smear));
    along = 2.0 * behind - 1.0;
    surface = offset + radial * r * radius + smear * behind;
    gl_Position = to_clip * vec4(surface, 1.0);

    float dwell = 2.0 * radius / (2.0 * radius + length(smear));
    blurred = vec4(glow(offset), (1.0 - dwell) * (1.0 - dwell));
    alpha_and_pixels = vec2(opacity * min(smeared_opacity(dwell), 1.0), pixels_at(offset, radius));
}
