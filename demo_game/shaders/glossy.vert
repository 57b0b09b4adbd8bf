// Bikes. All that varies slowly is worked out here, which leaves glossy.frag the edges of the reflections.
#include "air.glsl"
#include "vertex.glsl"
#include "skin.glsl"
out vec2 uv;
out vec3 lit, veil, bounce;
out vec3 mirrors;  // how much of the sky, how much of the lamps, and how far it is bare metal

void main() {
    mat4 bone = bone_at(finish.z);
    vec3 point = (bone * vec4(position, 1)).xyz, facing = mat3(bone) * normal;
    vec3 ray = normalize(point - eye);
    vec2 share = share_here * baked_share.x;
    vec4 air = mist(point, share);
    float edge = 1.0 - abs(dot(ray, facing));
    float fresnel = min(finish.x, 1.0) * (0.03 + 0.36 * edge * edge * edge * edge) * air.a;

    uv = place;
    bounce = reflect(ray, facing);
    mirrors = vec3(fresnel * share, max(finish.x - 1.0, 0.0));
    lit = paint * (diffuse_light(facing, share) + own_light()) * air.a;
    veil = air.rgb + mirrors.x * smoothstep(-0.1, 0.3, bounce.y) * sun_glow * near_sun(bounce);
    gl_Position = view_projection * vec4(point, 1);
}
