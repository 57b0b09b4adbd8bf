// A surface of revolution as one triangle strip: grid.x squares round it, and grid.y along it.

const float PI = 3.14159265;

uniform vec2 grid;

// From 0 to grid.x: the last column closes the surface, in the same place as the first.
int grid_column() {
    return (gl_VertexID >> 1) % (int(grid.x) + 1);
}

// Radians round the axis.
float grid_angle() {
    return 2.0 * PI * float(grid_column() % int(grid.x)) / grid.x;
}

// From 0 to 1 along the axis.
float grid_along() {
    return float((gl_VertexID >> 1) / (int(grid.x) + 1) + (gl_VertexID & 1)) / grid.y;
}
