// The lamp's light, scattered by all the rain that is too fine to draw. `from_centre` is in radii.
uniform vec3 lamp_colour;
in vec2 from_centre;
out vec4 colour;

void main() {
    float away = length(from_centre);
    float edge = max(1.0 - away, 0.0);
    colour = vec4(lamp_colour * 0.016 * edge * edge / (away + 0.03), 0.0);
}
