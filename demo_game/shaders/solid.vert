// Scenery, the ground, and bikes in the mirror: lit at the vertices.
#include "air.glsl"
#include "vertex.glsl"
#include "skin.glsl"
out vec2 uv, share, gloss_glow;
out vec3 lit;
out vec4 air;
out float smear, range;

void main() {
#if BONES
    mat4 bone = bone_at(finish.z);
    vec3 point = (bone * vec4(position, 1)).xyz, facing = mat3(bone) * normal;
    share = share_here * baked_share.x;
#else
    vec3 point = position, facing = faceforward(normal, point - eye, normal);
    share = baked_share;
#endif
    uv = place;
    gloss_glow = finish.xy;
    lit = paint * (diffuse_light(facing, share) + float(1 - GROUND) * own_light());
    air = mist(point, share);
    // In the mirror, alpha says how far a point's reflection smears: not at all where it touches the road.
    smear = mix(1.0, max(point.y, 0.0) / (max(point.y, 0.0) + eye.y), in_mirror);
    gl_Position = view_projection * vec4(point, 1);
    range = gl_Position.w;
}
