// A soft ellipse: a spindle when the streak is long, a dot when it is not.

noperspective in vec2 within;
flat in vec4 colour;

void main() {
    frag_colour = colour * max(1.0 - dot(within, within), 0.0);
}
