// Places the quad of a drop, or of a length of rivulet. With TO_MAP it goes to the water map, not the frame.
// With PANE the sprite's fields are on a pane's flat glass, and its corners are laid on that pane.

#include "lens/optics.glsl"
#include "lens/sprite.glsl"
#ifdef PANE
#include "glass/pane.glsl"
#endif

out vec4 in_tile;     // The tile's s times the quad's width there, that width, its t, and the fade.
flat out vec4 slopes; // Takes an offset from the tile's axes to the frame's.
flat out vec4 shade;  // The opacity, the rim's darkness, the radius in blur radii, and how far it is averaged.
flat out float clear; // How much of the sharp scene shows through its middle.
#ifndef TO_MAP
out vec4 view;        // The middle of the view, and the ray to it.
#endif
#ifdef WINDSCREEN
out vec2 uv;          // In the glass's mask.
#endif
#ifdef SLANT
uniform float slant;
flat out vec4 tile;
flat out vec4 skew;   // Moves the offsets in the tile to suit a slanting ray: a shift, and a squeeze along it.
flat out vec2 turn;   // What entering the water does to that ray.
#endif

void main() {
#ifdef PANE
    Patch around = patch_at(sprite_centre(), aspect);
    Sprite sprite = this_sprite(blur_on(around, blur));
    sprite.half_size *= step(FAINTEST_DROP, sprite.sharpness);
#else
    Sprite sprite = this_sprite(blur);
#endif
    vec2 middle = sprite.centre, along = sprite.heading, across = vec2(along.y, -along.x);
    float width = 1.0 + sprite.taper * corner.y;
    vec2 place = middle + (across + along * sprite.mitre) * (corner.x * width * sprite.half_size.x)
        + along * (corner.y * sprite.half_size.y);
#ifdef PANE
    vec2 on_glass = is_drop() ? middle + domed(around, place - middle) : place;
    vec2 in_mask = vec2(on_glass.x / extent.x, 1.0 - on_glass.y / extent.y);
    gl_Position = lifted(on_glass, around);
    place = from_uv(frame_uv(gl_Position));
    middle = from_uv(around.uv);
    across = in_frame(around, across);
    along = in_frame(around, along);
#else
    vec2 in_mask = to_uv(place);
    gl_Position = vec4(in_mask * 2.0 - 1.0, 0.0, 1.0);
#endif

    vec4 rect = sprite.tile;
    vec2 texel = rect.xy + corner * rect.zw;
    in_tile = vec4(texel.x * width, width, texel.y, sprite.fade);
    // Nothing inside a drop can be finer than the blur, so a small one becomes a flat disc.
    float size = sprite.sharpness / HALF_AVERAGED;
    float averaged = float(is_drop()) / (1.0 + size * size);
    slopes = vec4(across * sprite.slope.x, along * sprite.slope.y) * (1.0 - averaged);
    shade = vec4(sprite.opacity, sprite.rim, min(sprite.sharpness, MAX_DEPTH), averaged);
    clear = is_drop() ? 0.0 : CLEAR_RIVULET;
#ifndef TO_MAP
    view = vec4(view_centre(place), ray_through(view_centre(place)));
#endif
#ifdef WINDSCREEN
    uv = in_mask;
#endif
#ifdef SLANT
    // A drop is part of a sphere, so a slanting ray meets the same pattern, centred where it points at the
    // sphere's centre.
    vec2 ray = ray_through(middle) * slant * float(is_drop());
    vec2 inside = vec2(dot(ray, across) * sign(rect.z), dot(ray, along)) / WATER_INDEX;
    float fill = sprite.sharpness / (sprite.sharpness + 1.0);
    tile = rect;
    skew = vec4(inside * (SPHERE_DEPTH * fill), inside * sqrt(0.5 * fill));
    turn = ray * (1.0 / WATER_INDEX - 1.0);
#endif
}
