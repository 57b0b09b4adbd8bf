// Transparent black, for clearing part of a texture.

void main() {
    frag_colour = vec4(0.0);
}
