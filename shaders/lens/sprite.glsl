// From a drop or a length of rivulet at the last two steps to its quad now. For vertex shaders.
// water/appearance.py and render/surface/sprites.py are its twin in numpy.
//
// Lengths are in frame heights, y down, and places are from the frame's centre. On a pane they are on its flat
// glass. A segment is one straight length of a rivulet.
// A tile is one shape of the defocus atlas at one level of blur.

#include "vertex_data.glsl"

uniform float progress;       // From the step before to the last.
uniform vec4 glass_to_frame;  // The two columns of the map from the glass to the frame...
uniform vec2 glass_origin;    // ...where it takes the origin...
uniform vec2 glass_turn;      // ...and its rotation.
uniform float size_scale;
uniform float shutter;        // In seconds.
uniform float shrink;
uniform float rim;
uniform float atlas_height;   // In texels.
uniform float least_blur;     // That of the atlas's sharpest level.
uniform float rivulet_fill;   // The radius of its first shape, over its cell's half-width.
uniform vec4 levels[BLUR_LEVELS];  // For each: its first tile's index and top, the tiles' side, and their trim.

struct Sprite {
    vec2 centre;
    vec2 heading;
    vec2 half_size;   // Across and along.
    float taper;      // How much wider than its middle its head is, and narrower its tail.
    float mitre;      // The slant of this vertex's end, so that two lengths of rivulet meet edge to edge.
    float opacity;
    float fade;       // A limit on that at this end, which fades a rivulet into its runner.
    float blur_share; // The blur disc's radius over its half-width. With `shape`, it picks the tile.
    float shape;
    vec2 wet;         // The part of the shape's cell that holds water.
    vec4 tile;        // Its centre and half-size in the atlas. A negative width: mirrored.
    vec2 slope;       // Scales the baked offsets, across and along. Along a rivulet it is 0.
    float rim;        // The share of the baked loss of light that it has.
    float sharpness;  // Its radius, in blur radii.
};

vec2 on_frame(vec2 place) {
    return glass_origin + glass_to_frame.xy * place.x + glass_to_frame.zw * place.y;
}

vec2 turned(vec2 vector, vec2 turn) {
    return vec2(vector.x * turn.x - vector.y * turn.y, vector.x * turn.y + vector.y * turn.x);
}

vec2 direction(vec2 vector) {
    vector.y += 1e-12;
    return vector * inversesqrt(dot(vector, vector));
}

bool is_drop() {
    return this_drop().fill > 0.0;
}

// The drop's fields of `DrawnDrops`, as they are now, between the two steps. A segment has none.
Drawn drawn_now() {
    Drop drop = this_drop();
    return blended(drop.previous, drop.current, progress);
}

vec2 node_place(Node node) {
    return on_frame(mix(node.previous_position, node.position, progress));
}

vec2 sprite_centre() {
    Segment segment = this_segment();
    vec2 segment_centre = 0.5 * (node_place(segment.tail) + node_place(segment.head));
    return is_drop() ? on_frame(drawn_now().drawn_position) : segment_centre;
}

// `share` is the disc's radius over the tile's half-width. `wet` goes in as the part of the shape's cell that
// holds water, and comes out as that of the tile: no quad need be larger.
vec4 tile_for(float share, float shape, inout vec2 wet) {
    float through = pow(clamp((share - least_blur) / (MOST_BLUR - least_blur), 1e-6, 1.0), 1.0 / LEVEL_CURVE);
    float nth = floor(through * float(BLUR_LEVELS - 1) + 0.5);
    vec4 level = levels[int(nth)];
    float first_tile = level.x, top = level.y, side = level.z, trim = level.w;
    float index = first_tile + shape, per_row = floor(ATLAS_WIDTH / side);
    float row = floor((index + 0.5) / per_row);
    float level_blur = mix(least_blur, MOST_BLUR, pow(max(nth / float(BLUR_LEVELS - 1), 1e-6), LEVEL_CURVE));
    wet = min(mix(wet, vec2(1.0), level_blur) * trim, 1.0);
    vec2 centre = (vec2(index - row * per_row, row) + 0.5) * side + vec2(0.0, top);
    return vec4(centre, wet * (0.5 * side - TILE_GUTTER)) / vec2(ATLAS_WIDTH, atlas_height).xyxy;
}

Sprite drop_sprite(float disc) {
    Drop drop = this_drop();
    Drawn now = drawn_now();
    // A fading drop flattens and draws in, and is well shrunk before it starts to turn clear.
    float gone = shrink * (1.0 - pow(max(now.presence, 1e-9), FADE_CURVE));
    float radius = now.drawn_radius * (1.0 - gone) * size_scale;
    float opacity = now.opacity * min(now.presence * (1.0 + FADE_DELAY * shrink), 1.0);
    float relief = drop.relief * (1.0 - (1.0 - FADED_RELIEF) * gone);
    // A runner lies along its path, so only a round drop may lean.
    vec2 lean = vec2(1.0, drop.tilt / (now.stretch * now.stretch * now.stretch * now.stretch));
    vec2 heading = turned(turned(now.heading, glass_turn), lean);
    float stretch = now.stretch * (1.0 + drop.oval);

    float cell = radius / drop.fill;
    float lengthen = sqrt(stretch);
    float sharpness = radius / disc;
    float smear = shutter * now.drawn_speed;
    float half_width = cell / lengthen + disc;
    float unsmeared = cell * lengthen + disc;
    float half_length = unsmeared + 0.5 * smear;
    // The same water over a longer footprint lies flatter.
    float flatten = unsmeared / (half_length * lengthen);

    Sprite sprite;
    sprite.centre = sprite_centre();
    sprite.heading = direction(heading);
    sprite.half_size = vec2(half_width, half_length);
    sprite.taper = (MAX_TAPER - MAX_TAPER / stretch) * (1.0 - disc / half_width);
    sprite.mitre = 0.0;
    sprite.opacity = opacity * min(sharpness * sharpness, 1.0);
    sprite.fade = 1.0;
    sprite.blur_share = disc / half_width;
    sprite.shape = drop.shape;
    sprite.wet = vec2(drop.wet_width, drop.wet_length);
    sprite.tile = vec4(0.0);
    sprite.slope = relief * vec2(drop.mirror * inversesqrt(lengthen), flatten);
    sprite.rim = rim * relief * relief * flatten;
    sprite.sharpness = sharpness;
    return sprite;
}

// A segment is the middle row of the atlas's first shape, drawn out along its length.
Sprite segment_sprite(float disc) {
    Segment segment = this_segment();
    Node tail = segment.tail, head = segment.head;
    vec2 along = node_place(head) - node_place(tail);
    vec2 heading = direction(along + 1e-5 * turned(head.tangent, glass_turn));
    vec2 back = vec2(heading.x, -heading.y);
    vec2 tail_turn = turned(direction(turned(tail.tangent, glass_turn)), back);
    vec2 head_turn = turned(direction(turned(head.tangent, glass_turn)), back);
    vec2 square_on = max(vec2(tail_turn.x, head_turn.x), inversesqrt(1.0 + MAX_MITRE * MAX_MITRE));
    // Each of these pairs is for the tail and the head.
    vec2 previous_widths = vec2(tail.previous_width, head.previous_width);
    vec2 widths = mix(previous_widths, vec2(tail.width, head.width), progress) * size_scale;
    vec2 ends = (widths / rivulet_fill + disc) * square_on;
    vec2 mitres = vec2(tail_turn.y, head_turn.y) / square_on;
    vec2 fades = mix(vec2(tail.previous_clear, head.previous_clear), vec2(tail.clear, head.clear), progress);
    float radius = 0.5 * (widths.x + widths.y);
    float half_width = 0.5 * (ends.x + ends.y);
    float sharpness = radius / disc;
    float squared_relief = RIVULET_RELIEF * RIVULET_RELIEF;

    Sprite sprite;
    sprite.centre = sprite_centre();
    sprite.heading = heading;
    sprite.half_size = vec2(half_width, 0.5 * length(along));
    sprite.taper = ends.y / half_width - 1.0;
    sprite.mitre = corner.y < 0.0 ? mitres.x : mitres.y;
    sprite.opacity = clamp((sharpness - FAINTEST_RIVULET) / (1.0 - FAINTEST_RIVULET), 0.0, 1.0);
    sprite.fade = corner.y < 0.0 ? fades.x : fades.y;
    sprite.blur_share = disc / (radius / rivulet_fill + disc);
    sprite.shape = 0.0;
    sprite.wet = vec2(1e3);  // All wet, so that neighbours match in width.
    sprite.tile = vec4(0.0);
    sprite.slope = vec2(RIVULET_RELIEF * sharpness / (sharpness + THIN_RIVULET), 0.0);
    sprite.rim = rim * squared_relief * squared_relief;
    sprite.sharpness = sharpness;
    return sprite;
}

// `disc` is the radius of its blur disc.
Sprite this_sprite(float disc) {
    Sprite sprite;
    if (is_drop()) {
        sprite = drop_sprite(disc);
    } else {
        sprite = segment_sprite(disc);
    }
    vec2 wet = sprite.wet;
    sprite.tile = tile_for(sprite.blur_share, sprite.shape, wet);
    sprite.tile.zw *= is_drop() ? vec2(this_drop().mirror, 1.0) : vec2(1.0, 0.0);
    sprite.half_size *= wet * float(sprite.opacity > 0.0);
    return sprite;
}
