// A near drop: the outline r = 1 + sum of c[n] cos(n theta), turned about its axis and stretched by its motion.
// theta is 0 where `axis` points, and the `cosines` are c[n]. `trail` leads from the drop to where it was,
// relative to the camera, when the shutter opened. Lengths are in metres.
#include "world/camera.glsl"
#include "world/glow.glsl"
#include "world/grid.glsl"

const int TERMS = 12;

in vec3 offset;
in float radius;
in vec3 trail;
in float opacity;
in vec3 axis;
in vec4 cosines_0;
in vec4 cosines_4;
in vec4 cosines_8;

out vec3 surface;  // the offset of this point
out vec3 outward;
out float along;  // from -1 at the head of the trail to 1 at its tail
flat out vec3 streak_colour;
flat out float blur;  // how much of that replaces the sharp picture
flat out float alpha;
flat out float pixels;  // the radius on screen

void main() {
    float angle = grid_angle();
    float theta = grid_along() * PI;
    mat3x4 cosines = mat3x4(cosines_0, cosines_4, cosines_8);
    vec2 turn = vec2(cos(theta), sin(theta));
    vec2 wave = vec2(1.0, 0.0);  // cos and sin of n theta
    float r = 1.0;
    float r_slope = 0.0;
    for (int n = 0; n < TERMS; n++) {
        r += cosines[n / 4][n % 4] * wave.x;
        r_slope -= cosines[n / 4][n % 4] * float(n) * wave.y;
        wave = vec2(wave.x * turn.x - wave.y * turn.y, wave.y * turn.x + wave.x * turn.y);
    }

    vec3 east = normalize(cross(axis, abs(axis.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    vec3 side = east * cos(angle) + cross(axis, east) * sin(angle);
    vec3 radial = axis * turn.x + side * turn.y;
    outward = normalize(radial * r - (side * turn.x - axis * turn.y) * r_slope);

    // The side that faces backward stays where the drop was when the shutter opened.
    float behind = step(0.0, dot(outward, trail));
    along = 2.0 * behind - 1.0;
    surface = offset + radial * r * radius + trail * behind;
    gl_Position = to_clip * vec4(surface, 1.0);

    float coverage = 2.0 * radius / (2.0 * radius + length(trail));
    streak_colour = glow(offset);
    blur = (1.0 - coverage) * (1.0 - coverage);
    alpha = opacity * min(blurred_opacity(coverage), 1.0);
    pixels = pixels_at(offset, radius);
}
