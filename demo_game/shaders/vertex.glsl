// The vertex of art/mesh.py: in metres, with linear colour.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texcoord;
layout(location = 3) in vec3 paint;
layout(location = 4) in vec3 finish;
layout(location = 5) in vec2 baked_light_share;

// One attribute holds the three.
#define GLOSS finish.x
#define GLOW finish.y
#define BONE finish.z

// Bright lamps dim with the daylight, but not as far as their halos.
float emission() { return GLOW * (0.3 + 0.7 * lamp_power); }
