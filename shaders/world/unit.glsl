// normalize(), but 0 for the zero vector: one NaN pixel would spread through a game's bloom.

vec3 unit(vec3 vector) {
    return vector * inversesqrt(dot(vector, vector) + 1e-20);
}
