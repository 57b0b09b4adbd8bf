// The share of the light that reaches each part of the frame.
float vignette(vec2 uv) { return 1.0 - 0.45 * dot(uv - 0.5, uv - 0.5); }
