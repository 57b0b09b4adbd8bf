// Places a drop's quad, and works out what is the same for all of its pixels.

#include "sprite.glsl"
#include "optics.glsl"
#ifdef BOKEH
#include "night.glsl"
uniform float to_discs;  // The share of the lamps' light that bokeh.frag draws instead; below 0 it adds some.
#endif

uniform float core;  // The part of the baked drop that is spread over the shape; below 1 the rim thins.

out vec4 local;   // Across times the width there, that width, along, and the opacity.
out vec4 in_sheet;
out vec4 turn;    // Takes an offset from the tile's axes to the frame's.
out vec4 view;    // The ray in the water, and the origin of the drop's view.
out vec4 slant;   // Moves the offsets in the tile to suit that ray: a shift, and a squeeze along it.
out vec4 shade;   // The core's scale, the light that thinning the rim adds, the mip level, the lamps left out.
out vec3 uv;      // With how fast the mip level rises toward the rim.

const float RIM_MINIFICATION = 4.5;  // Mip levels for an offset of 1.

void main() {
    float width = 1.0 + body.z * corner.y;
    vec2 place = pose.xy + across() * (corner.x * width * body.x) + pose.zw * (corner.y * body.y);
    gl_Position = vec4(to_uv(place) * 2.0 - 1.0, 0.0, 1.0);

    vec2 side = across() * sign(body.x);
    vec2 own = own_share(pose.xy, water.x);
    vec2 ray = ray_in_water(pose.xy * own, water.x);
    vec2 ray_in_tile = vec2(dot(ray, side), dot(ray, pose.zw));
    float sharp = water.z * inversesqrt(abs(body.x) * body.y);  // The drop's share of the tile.
    float scale = mix(1.0, core, sharp);

    local = vec4(corner.x * width, width, corner.y, body.w);
    in_sheet = tile;
    turn = vec4(side, pose.zw) * water.x;
    view = vec4(ray, (place - pose.xy) * own.x + pose.xy * own * (1.0 - gain));
    slant = vec4(ray_in_tile * (SPHERE_DEPTH * sharp), ray_in_tile * sqrt(0.5 * sharp));
    shade = vec4(scale, scale * scale / (core * core), water.y, 0.0);
    // Near the rim a pixel spans far more of the scene. In a blurred drop the averaging has evened that out.
    uv = vec3(to_uv(place), RIM_MINIFICATION * smoothstep(0.55, 0.85, sharp));
#ifdef BOKEH
    shade.w = to_discs * night();
#endif
}
