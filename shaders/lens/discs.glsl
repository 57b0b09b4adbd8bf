// What discs.vert and discs.frag both know of a disc.

uniform float sharpness;  // Its radius over the width of its edge.

const float EDGE_COVERAGE = 0.65;  // The ramp of the edge, where the disc's true radius lies.
