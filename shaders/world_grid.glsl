// A surface of revolution as one triangle strip: grid.x squares round it, and grid.y along it.

const float PI = 3.14159265;

uniform vec2 grid;

// This vertex's angle round the axis, and its place along it from 0 to 1.
vec2 grid_place() {
    int columns = int(grid.x) + 1;
    int pair = gl_VertexID >> 1;
    int column = pair % columns % int(grid.x);
    return vec2(2.0 * PI * float(column), float(pair / columns + (gl_VertexID & 1))) / grid;
}
