// Places a drop's quad, and works out what is the same for all of its pixels.

#include "sprite.glsl"
#include "optics.glsl"
#ifdef BOKEH
#include "night.glsl"
uniform float to_discs;  // The share of the lamps' light that bokeh.frag draws instead.
#endif

out vec4 in_tile;  // The tile's centre in x, the offset from it times the width, the width, and y.
out vec4 turn;     // Takes an offset from the tile's axes to the frame's.
out vec4 view;     // The ray to the drop, and the origin of its view.
out vec3 shade;    // The opacity, the mip level, and the share of lamp light to leave out.
out vec2 uv;

void main() {
    float width = 1.0 + body.z * corner.y;
    vec2 place = pose.xy + across() * (corner.x * width * body.x) + pose.zw * (corner.y * body.y);
    uv = to_uv(place);
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);

    in_tile = vec4(tile.x, corner.x * width * tile.z, width, tile.y + corner.y * tile.w);
    turn = vec4(across() * sign(body.x), pose.zw) * water.x;
    float own = 1.0 - pull * min(water.x, 1.0);
    view = vec4(ray_through(pose.xy * own), place * own - pose.xy * own * gain);
    shade = vec3(body.w, water.y, 0.0);
#ifdef BOKEH
    shade.z = to_discs * night();
#endif
}
