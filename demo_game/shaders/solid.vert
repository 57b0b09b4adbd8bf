// Scenery, bikes and the ground: the vertex of art/mesh.py, moved by its bone and lit.
#include "air.glsl"
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 place;
layout(location = 3) in vec3 paint;
layout(location = 4) in vec3 finish;
layout(location = 5) in vec2 baked_share;
uniform mat4 bones[13];
uniform vec2 share_here;  // for what moves; (1, 0) for what has its light baked in
out vec2 uv, share, gloss_glow;
out vec3 lit, point, facing;
out vec4 air;
out float smear, range;

void main() {
#if BONES
    mat4 bone = bones[int(finish.z)];
    point = (bone * vec4(position, 1)).xyz;
    facing = mat3(bone) * normal;
    share = share_here * baked_share.x;
#else
    point = position;
    facing = faceforward(normal, point - eye, normal);
    share = baked_share;
#endif
    uv = place;
    gloss_glow = finish.xy;
    // Bright lamps dim with the daylight, but not as far as their halos.
    lit = paint * (diffuse_light(facing, share) + float(1 - GROUND) * finish.y * (0.3 + 0.7 * lamp_power));
    air = mist(point, share);
    // In the mirror, alpha says how far a point's reflection smears: not at all where it touches the road.
    smear = mix(1.0, max(point.y, 0.0) / (max(point.y, 0.0) + eye.y), in_mirror);
    gl_Position = view_projection * vec4(point, 1);
    range = gl_Position.w;
}
