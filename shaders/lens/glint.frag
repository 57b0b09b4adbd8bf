// Adds a lamp to the surround. A tent has the same sum wherever it lies among the texels, so a lamp that
// moves does not flicker.

flat in vec3 peak;
in vec2 from_centre;

void main() {
    vec2 tent = 1.0 - abs(from_centre);
    frag_colour = vec4(peak * (tent.x * tent.y), 0.0);
}
