// The camera, for every vertex shader of WorldRain.
// All of these shaders work in metres with y up, whatever the game's axes. An `offset` is a position minus
// the eye's, which keeps floats exact far from the origin. Colours are written premultiplied.

const float REFERENCE_HEIGHT = 720.0;  // sizes in pixels are for a frame this high, and scale with it

uniform mat4 to_clip;  // from an offset
uniform vec2 frame_size;  // pixels
uniform float zoom;  // half-heights of the frame that one metre covers at a clip w of 1

float pixels_per_metre(float clip_w) {
    return 0.5 * frame_size.y * zoom / clip_w;
}

// How many pixels `size` covers at `offset`. It stops growing once it is nearer than its own size.
float pixels_at(vec3 offset, float size) {
    return size * pixels_per_metre(max((to_clip * vec4(offset, 1.0)).w, size));
}

// The corner of a quad that this vertex is, from (-1, -1) to (1, 1).
#define QUAD_CORNER (vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0)

// Water lies on the game's ground. Moving it toward the eye wins the depth test and moves no pixel.
vec4 on_the_ground(vec3 offset) {
    const float PULL = 0.99;
    return to_clip * vec4(offset * PULL, 1.0);
}
