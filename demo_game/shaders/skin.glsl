// A bike's vertex follows one bone, or blends into the next: see BONE in art/mesh.py.
uniform mat4 bones[13];
uniform vec2 light_share_here;  // of the sky and the lamps, where the bike is

mat4 bone_at(float bone) {
    int first = int(bone);
    float blend = fract(bone);
    return bones[first] * (1.0 - blend) + bones[first + int(blend > 0.0)] * blend;
}
