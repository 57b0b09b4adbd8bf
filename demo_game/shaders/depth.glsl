// Reading the depth of the drawn scene.
uniform sampler2D scene_depth;
uniform float inverse_near, inverse_far;  // of the clip planes, in 1/metres

// One over the distance along the view axis, which is linear in the depth buffer's value.
float inverse_depth(float depth) { return inverse_near - depth * (inverse_near - inverse_far); }
