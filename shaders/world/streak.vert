// A far or fast drop: a thin quad from where it is to where it was, as the camera saw it.
// `trail` leads from the one to the other. It and `radius` are in metres; a half-width is in pixels.
#include "world/camera.glsl"
#include "world/glow.glsl"

const float THINNEST = 0.95;  // half the width of the thinnest streak, in pixels
const float DISTANCE_FADE = 0.5;  // 1 would be physically correct; less lets one far drop stand for many
const float OCCLUSION = 0.6;  // at 1, a streak would vanish against the sky whose colour it has
const float NEAREST = 0.02;  // metres in front of the eye

in vec3 offset;
in float radius;
in vec3 trail;
in float opacity;

out vec3 from_centre_times_w;  // and w: dividing by it undoes the correction for perspective
flat out vec4 colour;

void main() {
    vec4 head = to_clip * vec4(offset, 1.0);
    vec4 tail = to_clip * vec4(offset + trail, 1.0);
    if (max(head.w, tail.w) <= NEAREST) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
    // Cut off what lies behind the camera.
    if (head.w < NEAREST) head = mix(head, tail, (NEAREST - head.w) / (tail.w - head.w));
    if (tail.w < NEAREST) tail = mix(tail, head, (NEAREST - tail.w) / (head.w - tail.w));

    vec2 path = (tail.xy / tail.w - head.xy / head.w) * 0.5 * frame_size;
    float travel = length(path);
    vec2 along = travel > 1e-3 ? path / travel : vec2(0.0, 1.0);

    float true_half = radius * pixels_per_metre(0.5 * (head.w + tail.w));
    float wanted_half = max(true_half, THINNEST * frame_size.y / REFERENCE_HEIGHT);
    float drawn_half = max(wanted_half, THINNEST);
    float coverage = 2.0 * wanted_half / (2.0 * wanted_half + travel);
    float alpha = opacity * pow(true_half / wanted_half, DISTANCE_FADE) * blurred_opacity(coverage);
    colour = vec4(glow(offset + 0.5 * trail), OCCLUSION) * min(alpha * wanted_half / drawn_half, 1.0);

    vec2 from_centre = QUAD_CORNER;
    gl_Position = from_centre.y < 0.0 ? head : tail;
    vec2 outward = (along * from_centre.y + vec2(along.y, -along.x) * from_centre.x) * drawn_half;
    gl_Position.xy += outward * 2.0 / frame_size * gl_Position.w;
    from_centre_times_w = vec3(from_centre, 1.0) * gl_Position.w;
}
