// The camera, for every shader of WorldRain. An `offset` is a position less the eye's.

const float REFERENCE_HEIGHT = 720.0;  // sizes in pixels are for a frame this high, and scale with it

uniform mat4 to_clip;
uniform vec2 frame_size;
uniform float zoom;

float pixels_per_metre(float clip_w) {
    return 0.5 * frame_size.y * zoom / clip_w;
}

// How many pixels `size` covers at `offset`. What is nearer than its own size covers no more.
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
