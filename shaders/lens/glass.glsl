// How much of a windscreen lies at this point of the frame.

#ifdef WINDSCREEN
uniform sampler2D glass;

float on_glass(vec2 uv) {
    return texture(glass, vec2(uv.x, 1.0 - uv.y)).r;
}
#else
float on_glass(vec2 uv) {
    return 1.0;
}
#endif
