// Places a drop's quad, and works out what is the same for all of its pixels.

#include "sprite.glsl"
#include "optics.glsl"

uniform float rim;
uniform float in_focus;  // 1 or 0.

out vec3 local;         // Across times the width there, that width, and along.
out vec2 origin;        // The uv in the scene that a ray along the axis leads to.
flat out vec4 tile_rect;
flat out vec4 turn;     // Takes an offset from the tile's axes to the frame's.
flat out vec4 shade;    // The opacity, the rim's darkness, the mip level, and its rise toward the rim.
flat out vec2 entering; // The ray in the water.
out vec2 uv;

#ifdef SLANT
uniform float slant;
flat out vec4 skew;     // Moves the offsets in the tile to suit that ray: a shift, and a squeeze along it.
#endif
#ifdef BOKEH
#include "night.glsl"
uniform float to_discs; // The share of the lamps' light that bokeh.frag draws instead; below 0 it adds some.
flat out float dimming;
#endif

const float RIM_MINIFICATION = 8.0;  // Mip levels for an offset of length 1, squared.
const float SPHERE_DEPTH = 0.577;     // The centre of a 60 degree drop lies this many radii behind the glass.

void main() {
    float width = 1.0 + body.z * corner.y;
    vec2 place = pose.xy + across() * (corner.x * width * body.x) + pose.zw * (corner.y * body.y);
    uv = to_uv(place);
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);

    vec2 side = across() * sign(body.x);
    vec2 own = own_share(pose.xy, water.x);
    float sharp = water.z * inversesqrt(abs(body.x) * body.y);  // The drop's share of the tile.

    local = vec3(corner.x * width, width, corner.y);
    origin = to_uv((place - pose.xy) * own.x + pose.xy * own * (1.0 - gain));
    tile_rect = tile;
    turn = vec4(side, pose.zw) * water.x;
    // Near the rim a pixel spans far more of the scene. In a blurred drop the averaging has evened that out.
    float crisp = in_focus * smoothstep(0.65, 0.9, sharp);
    shade = vec4(body.w, rim * water.x, water.y + 0.4 * crisp, RIM_MINIFICATION * crisp);
    entering = ray_in_water(pose.xy * own, water.x);
#ifdef SLANT
    vec2 in_tile = vec2(dot(entering, side), dot(entering, pose.zw)) * slant;
    skew = vec4(in_tile * (SPHERE_DEPTH * sharp), in_tile * sqrt(0.5 * sharp));
#endif
#ifdef BOKEH
    dimming = 3.0 * to_discs * night() * lamp_share();
#endif
}
