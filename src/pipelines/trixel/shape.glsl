// One shape, as its vertex shader takes it and hands it on. It is sampled at the centres of blocks of cells.
// ShapeInstance in plan.hpp gives the same members.
struct ShapeInstance {
    vec4 origin;        // The cell where block (0, 0, 0) starts, and the cells along a block's side.
    vec4 least_block;   // Of those that may be solid; and the length of a block's side in the shape's space.
    vec4 end_block;     // One past the greatest; and the shape's bend or taper.
    mat3x4 from_block;  // Its columns give X, Y and Z in the shape's space, for a block's (x, y, z, 1).
    vec4 half_size;     // And the height above which it is cut away.
};
