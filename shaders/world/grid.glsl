// A surface of revolution as one triangle strip: grid.x squares round it, and grid.y along it.

const float PI = 3.14159265;

uniform vec2 grid;

// From 0 to grid.x: the last column closes the surface, in the same place as the first.
int grid_column() {
    return (gl_VertexID >> 1) % (int(grid.x) + 1);
}

// This vertex's angle round the axis, and its place along it from 0 to 1.
vec2 grid_place() {
    int row = (gl_VertexID >> 1) / (int(grid.x) + 1) + (gl_VertexID & 1);
    return vec2(2.0 * PI * float(grid_column() % int(grid.x)), float(row)) / grid;
}
