// Bikes. All that varies slowly is worked out here, which leaves glossy.frag the edges of the reflections.
// See lighting.glsl for the terms.
#include "lighting.glsl"
#include "vertex.glsl"
#include "skin.glsl"
out vec2 uv;
out vec3 lit, added_light, reflected;
out vec2 reflected_share;  // a light_share, times the coat's reflectance
out float metallic;

void main() {
    mat4 bone = bone_at(BONE);
    vec3 point = (bone * vec4(position, 1)).xyz, facing = mat3(bone) * normal;
    vec3 ray = normalize(point - eye);
    vec2 light_share = light_share_here * baked_light_share.x;
    vec4 fog = fog_at(point, light_share);
    float edge = 1.0 - abs(dot(ray, facing));
    float fresnel = min(GLOSS, 1.0) * (0.03 + 0.36 * edge * edge * edge * edge) * fog.a;

    uv = texcoord;
    reflected = reflect(ray, facing);
    reflected_share = fresnel * light_share;
    metallic = max(GLOSS - 1.0, 0.0);
    lit = paint * (diffuse_light(facing, light_share) + emission()) * fog.a;
    added_light = fog.rgb + reflected_share.x * smoothstep(-0.1, 0.3, reflected.y) * sun_glow * near_sun(reflected);
    gl_Position = view_projection * vec4(point, 1);
}
