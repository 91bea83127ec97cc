// A corner of a rectangle drawn as six vertices. `rect` is its least and greatest corner, in pixels.
vec4 quad_corner(vec4 rect, vec2 target_size, int vertex) {
    bvec2 greater = bvec2(0x32 >> vertex & 1, 0x2c >> vertex & 1);
    return vec4(2.0 * mix(rect.xy, rect.zw, greater) / target_size - 1.0, 0.0, 1.0);
}

// A corner of one triangle that covers the target.
vec4 covering_corner(int vertex) { return vec4(vertex == 1 ? 3.0 : -1.0, vertex == 2 ? 3.0 : -1.0, 0.0, 1.0); }
