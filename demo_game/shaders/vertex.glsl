// The vertex of art/mesh.py.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 place;
layout(location = 3) in vec3 paint;
layout(location = 4) in vec3 finish;  // gloss, glow and bone
layout(location = 5) in vec2 baked_share;

// Bright lamps dim with the daylight, but not as far as their halos.
float own_light() { return finish.y * (0.3 + 0.7 * lamp_power); }
