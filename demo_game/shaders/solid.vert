// Scenery, the ground, and bikes in the mirror: lit at the vertices. See lighting.glsl for the terms.
#include "lighting.glsl"
#include "vertex.glsl"
#include "skin.glsl"
out vec2 uv, light_share;
out float gloss, stripes;  // for the ground, whose vertices keep their white stripes in GLOW
out vec3 lit;
out vec4 fog;
out float smear, range;

void main() {
#if BONES
    mat4 bone = bone_at(BONE);
    vec3 point = (bone * vec4(position, 1)).xyz, facing = mat3(bone) * normal;
    light_share = light_share_here * baked_light_share.x;
#else
    vec3 point = position, facing = faceforward(normal, point - eye, normal);
    light_share = baked_light_share;
#endif
    uv = texcoord;
    gloss = GLOSS;
    stripes = GLOW;
    lit = paint * (diffuse_light(facing, light_share) + float(1 - GROUND) * emission());
    fog = fog_at(point, light_share);
    // In the mirror, alpha says how far a point's reflection smears: not at all where it touches the road.
    smear = mix(1.0, max(point.y, 0.0) / (max(point.y, 0.0) + eye.y), in_mirror);
    gl_Position = view_projection * vec4(point, 1);
    range = gl_Position.w;
}
