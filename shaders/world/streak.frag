// A soft ellipse: a spindle when the streak is long, a dot when it is not.
// `from_centre` runs from -1 to 1 across the quad and along it, evenly on screen.

in vec3 from_centre_times_w;
flat in vec4 colour;

void main() {
    vec2 from_centre = from_centre_times_w.xy / from_centre_times_w.z;
    frag_colour = colour * max(1.0 - dot(from_centre, from_centre), 0.0);
}
