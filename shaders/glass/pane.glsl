// From a place on a pane's flat glass, y down, to the pane in 3D and to the frame. For vertex shaders.

uniform sampler2D shape;  // The pane's position at each place.
uniform vec4 shape_axes;  // The scale and the offset from a place to that texture.
uniform vec2 extent;      // Of the flat glass.
uniform vec4 clip_x;
uniform vec4 clip_y;
uniform vec4 clip_z;
uniform vec4 clip_w;
uniform vec4 eye;         // Homogeneous.
uniform float lift;
uniform float pixel_blur; // In frame heights.

const float TANGENT_STEP = 0.01;
const float LIFT_PER_DISTANCE = 0.002;  // Depth has fewer steps far away.
const float DOME = 0.6;
const float LEAST_COSINE = 0.15;
const float FORESHORTENING = 0.6;  // A pixel's blur is round, so it takes this power of a slant's stretch.
const float NEAREST = 0.02;        // Nearer water is filtered as if it were this far away.

vec3 on_pane(vec2 at) {
    return textureLod(shape, at * shape_axes.xy + shape_axes.zw, 0.0).xyz;
}

vec4 projected(vec3 position) {
    vec4 point = vec4(position, 1.0);
    return vec4(dot(clip_x, point), dot(clip_y, point), dot(clip_z, point), dot(clip_w, point));
}

vec2 frame_uv(vec4 clip) {
    return clip.xy * (0.5 / max(clip.w, 1e-3)) + 0.5;
}

vec3 unit(vec3 vector) {
    return vector * inversesqrt(dot(vector, vector) + 1e-20);
}

// The pane around a place.
struct Patch {
    vec2 uv;     // In the frame.
    mat2 axes;   // From a step on the flat glass to a direction in the frame, y down.
    vec2 slant;  // The direction to the eye, on the flat glass. Its length is the sine of the angle off the normal.
    float scale; // The frame heights that a unit of length spans there.
};

Patch patch_at(vec2 at, float aspect) {
    vec3 position = on_pane(at);
    vec3 right = on_pane(at + vec2(TANGENT_STEP, 0.0)), below = on_pane(at + vec2(0.0, TANGENT_STEP));
    vec4 clip = projected(position), to_right = projected(right) - clip, to_below = projected(below) - clip;
    vec2 to_frame = vec2(aspect, -1.0) / TANGENT_STEP;
    mat2 axes = mat2(
        (to_right.xy * clip.w - clip.xy * to_right.w) * to_frame, (to_below.xy * clip.w - clip.xy * to_below.w) * to_frame
    );
    vec3 to_eye = unit(eye.xyz - position * eye.w);
    vec2 slant = vec2(dot(to_eye, unit(right - position)), dot(to_eye, unit(below - position)));
    return Patch(frame_uv(clip), axes, slant, 0.5 * length(clip_y.xyz) / max(clip.w, NEAREST));
}

float facing(Patch around) {
    return sqrt(max(1.0 - dot(around.slant, around.slant), LEAST_COSINE * LEAST_COSINE));
}

// The radius on the flat glass of the aperture's blur and a pixel's together.
float blur_on(Patch around, float aperture) {
    return length(vec2(aperture, pixel_blur / pow(facing(around), FORESHORTENING))) / around.scale;
}

vec2 in_frame(Patch around, vec2 direction) {
    vec2 seen = around.axes * direction;
    return seen * inversesqrt(dot(seen, seen) + 1e-20);
}

// A drop stands up from the glass, so a slanting view shortens it less than it does the glass.
vec2 domed(Patch around, vec2 from_middle) {
    return from_middle + around.slant * (DOME * dot(from_middle, around.slant));
}

// Moved along its own ray, which changes its depth alone: just clear of the glass, on the eye's side.
vec4 lifted(vec2 at, Patch around) {
    vec3 position = on_pane(at), to_eye = eye.xyz - position * eye.w;
    float range = length(to_eye) + 1e-6;
    return projected(position + to_eye * min(lift / (facing(around) * range) + LIFT_PER_DISTANCE * eye.w, 0.5));
}
