// Reading the drawn scene, which may be multisampled.
#if SAMPLES
uniform sampler2DMS scene, scene_depth;
#else
uniform sampler2D scene, scene_depth;
#endif
uniform vec2 scene_size, depth_terms;

ivec2 texel_at(vec2 pixel) { return ivec2(clamp(pixel, vec2(0), scene_size - 1.0)); }

// One over the distance along the view axis, which is linear in the depth buffer's value.
float nearness(float depth) { return depth_terms.x - depth * depth_terms.y; }
