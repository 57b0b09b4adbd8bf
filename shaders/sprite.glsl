// The vertex of a drop's quad, as render/sprites.py lays it out.

in vec2 corner;  // -1 or 1: across the drop, and toward its fat end.
in vec4 pose;    // The centre, and the unit heading.
in vec4 body;    // Half the quad's width (negative: mirrored), half its length, the taper, the opacity.
in vec4 tile;    // Its tile in the sheet: the centre, and half the size.
in vec4 water;   // The relief, the scene's mip level, the radius, the opacity before defocus.

vec2 across() {
    return vec2(pose.w, -pose.z);
}
