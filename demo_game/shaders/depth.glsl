// Reading the depth of the drawn scene.
uniform sampler2D scene_depth;
uniform vec2 depth_terms;

// One over the distance along the view axis, which is linear in the depth buffer's value.
float nearness(float depth) { return depth_terms.x - depth * depth_terms.y; }
