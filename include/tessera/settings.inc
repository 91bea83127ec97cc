// The one declaration of every setting. The Settings struct, `--set` and the reference page all expand this list.
//
//   TESSERA_REAL, TESSERA_INT (name, default, least, greatest, unit, help)
//   TESSERA_BOOL              (name, default, help)
//   TESSERA_COLOR             (name, red, green, blue, help)      linear RGB
//   TESSERA_CHOICE            (Type, name, default, help, choices...)
//
// Metres are multiplied by `world.scale`.
// clang-format off

TESSERA_CHOICE(Mode, mode, splat, "The pipeline. forward is plain shading, for comparison.", splat, trixel, forward)

TESSERA_GROUP(World, world)
TESSERA_REAL(scale, 0, 0, 1e9, "units/m", "Scene units that count as a metre in the other settings; 0 judges it from the scene.")
TESSERA_END(world)

TESSERA_GROUP(Output, output)
TESSERA_INT(lines, 555, 16, 16384, "pixels", "The height that the internal picture aims for.")
TESSERA_BOOL(whole_scale, true, "Enlarge by the nearest whole number; otherwise draw exactly output.lines and stretch.")
TESSERA_BOOL(transparent, false, "Leave the sky clear.")
TESSERA_REAL(gamma, 0, 0, 5, "", "Encode with this power; 0 uses the sRGB curve.")
TESSERA_END(output)

TESSERA_GROUP(Motion, motion)
TESSERA_REAL(rate, 0, 0, 1000, "1/s", "Poses and the sun move in this many steps a second, as drawn animation does; 0 is smooth.")
TESSERA_END(motion)

TESSERA_GROUP(Sun, sun)
TESSERA_REAL(azimuth, -18, -360, 360, "degrees", "Where the sun stands at time 0: 0 is +Z, 90 is +X.")
TESSERA_REAL(elevation, 50, -90, 90, "degrees", "The sun's height above the horizon.")
TESSERA_REAL(orbit, 0, -100, 100, "rad/s", "How fast the sun circles, clockwise seen from above.")
TESSERA_COLOR(color, 0.82, 0.73, 0.56, "Sunlight on a surface that faces it.")
TESSERA_END(sun)

TESSERA_GROUP(Ambient, ambient)
TESSERA_COLOR(above, 0.46, 0.51, 0.64, "Unshadowed light on a surface that faces up.")
TESSERA_COLOR(below, 0.34, 0.31, 0.33, "Unshadowed light on a surface that faces down.")
TESSERA_END(ambient)

TESSERA_GROUP(Shadow, shadow)
TESSERA_INT(levels, 2, 0, 4, "", "Nested shadow maps; 0 turns shadows off.")
TESSERA_INT(size, 2048, 64, 8192, "texels", "The side of each map.")
TESSERA_REAL(reach, 20, 0.01, 1e6, "m", "Half the width of the first map.")
TESSERA_REAL(growth, 8, 2, 64, "", "How many times wider each further map is.")
TESSERA_BOOL(follow, true, "Maps follow the probe and fit small scenes; otherwise they stay on the world's origin.")
TESSERA_INT(filter, 1, 0, 3, "texels", "The radius of the PCF kernel: 1 is 3x3.")
TESSERA_REAL(bias, 0, 0, 100, "m", "The least gap between a surface and what shades it.")
TESSERA_REAL(slope_bias, 0, 0, 100, "m", "That gap for a surface edge-on to the sun.")
TESSERA_REAL(normal_offset, 2.5, 0, 16, "texels", "How far off its surface a point looks for shadow.")
TESSERA_END(shadow)

TESSERA_GROUP(Textures, texture)
TESSERA_BOOL(smooth, true, "Blend an enlarged texture's pixels if its material asks for that; otherwise take the nearest.")
TESSERA_END(texture)

TESSERA_GROUP(Outline, outline)
TESSERA_REAL(object, 0.11, 0, 1, "OKLab L", "How much darker an object's border is.")
TESSERA_REAL(crease, 0.04, 0, 1, "OKLab L", "How much lighter and darker the two sides of a crease are.")
TESSERA_REAL(crease_angle, 45.573, 0, 180, "degrees", "The least bend that counts as a crease.")
TESSERA_BOOL(sky, true, "A border with the sky is an object's border; otherwise it is judged as a crease.")
TESSERA_END(outline)

TESSERA_GROUP(Posterize, posterize)
TESSERA_INT(bands, 32, 0, 256, "", "Steps of OKLab lightness; 0 leaves it smooth.")
TESSERA_REAL(warmth, 0.02, -0.5, 0.5, "OKLab b", "Turns lights towards yellow and darks towards blue.")
TESSERA_END(posterize)

TESSERA_GROUP(Sky, sky)
TESSERA_COLOR(horizon, 0.50, 0.66, 0.86, "The sky at and below the horizon.")
TESSERA_COLOR(zenith, 0.07, 0.26, 0.78, "The sky overhead.")
TESSERA_REAL(curve, 0.7, 0.01, 8, "", "The gradient's exponent; lower brings the zenith's colour down.")
TESSERA_INT(steps, 14, 0, 256, "", "Flat bands in the gradient; 0 leaves it to posterizing.")
TESSERA_REAL(haze, 0.025, 0, 1, "", "The share of the haze's colour at the horizon.")
TESSERA_COLOR(flat, 0.53, 0.81, 0.92, "The whole sky in forward mode.")
TESSERA_END(sky)

TESSERA_GROUP(Haze, haze)
TESSERA_COLOR(color, 0.52, 0.64, 0.82, "What distant things fade to.")
TESSERA_REAL(density, 0.004, 0, 10, "1/m", "How fast they fade.")
TESSERA_REAL(start, 25, 0, 1e6, "m", "The distance at which haze begins.")
TESSERA_END(haze)

TESSERA_GROUP(Probe, probe)
TESSERA_INT(size, 384, 16, 1024, "texels", "The side of a cubemap face. Fewer texels make chunkier pictures.")
TESSERA_REAL(cell, 1, 0.001, 1000, "m", "The spacing of the grid that probes stand on.")
TESSERA_INT(levels, 3, 1, 4, "", "Nested probes. Each further one has larger cells, and shows more distant things.")
TESSERA_REAL(cell_growth, 4, 1, 8, "", "How many times larger each level's cells are.")
TESSERA_REAL(handover, 10, 4, 1000, "cells", "The distance from which the second level takes over.")
TESSERA_REAL(handover_growth, 3.2, 2, 16, "", "How many times farther off each further level takes over.")
TESSERA_REAL(hysteresis, 0.15, 0, 0.5, "cells", "How far past its cell's border the camera goes before a probe moves.")
TESSERA_REAL(clearance, 0.2, 0, 0.5, "cells", "A probe needs this much room, and to be in the camera's sight; otherwise it takes a finer grid. 0 never checks.")
TESSERA_REAL(detail, 0.9, 0, 4, "texels", "The greatest error of a simplified mesh; 0 draws every triangle.")
TESSERA_REAL(near_clip, 0.05, 0.0001, 100, "m", "Nothing nearer than this is drawn.")
TESSERA_REAL(far_clip, 100000, 1, 1e9, "m", "Nothing farther than this is drawn.")
TESSERA_BOOL(face_subject, true, "For a camera with a focus, lay the grid and the faces square to it at each cut.")
TESSERA_END(probe)

TESSERA_GROUP(Fade, fade)
TESSERA_REAL(duration, 0.25, 0, 60, "s", "The longest crossfade between probes; it shortens to the time that a cell takes to cross.")
TESSERA_REAL(smoothing, 0.05, 0, 10, "s", "The time constant of the camera's measured speed.")
TESSERA_REAL(longest_step, 0.1, 0.001, 60, "s", "A slower frame counts as this long.")
TESSERA_REAL(teleport, 4, 0, 1e6, "cells", "A longer move in one frame is a cut; 0 for no limit.")
TESSERA_BOOL(by_texel, true, "Dither by the new probe's texels, so that the pattern stays on surfaces; otherwise by pixels.")
TESSERA_END(fade)

TESSERA_GROUP(Edge, edge)
TESSERA_CHOICE(Rule, rule, plane, "What breaks a texel's side: leaving its neighbours' planes, or any step in distance. With plane, quads lie on their surfaces.", plane, distance)
TESSERA_REAL(parallax, 0.7, 0, 16, "texels", "For plane: the widest gap, seen from a cell away, that still counts as joined.")
TESSERA_REAL(step, 0.002, 0, 1, "", "For distance: the share of the farther distance at which a side breaks.")
TESSERA_END(edge)

TESSERA_GROUP(Splat, splat)
TESSERA_REAL(merge, 0.5, 0, 4, "texels", "Texels share a quad if, seen from a cell away, none moves by more than this; 0 never merges.")
TESSERA_REAL(widen, 0.08, 0, 1, "texels", "How far a quad reaches past a broken side.")
TESSERA_REAL(widen_thin, 0.5, 0, 1, "texels", "The same on things at most two texels across, such as wires.")
TESSERA_REAL(widen_ramp, 0.1, 0, 10, "cells", "Nearer the probe than this, where no gap can open, widening shrinks to nothing.")
TESSERA_REAL(overlap, 0.05, 0, 1, "texels", "How far a quad reaches past a joined side.")
TESSERA_REAL(grazing, 0, 0, 1, "texels", "More overlap for each unit of the tangent between the line of sight and the face's axis.")
TESSERA_REAL(grazing_limit, 0.14, 0.01, 1, "", "The least cosine of that angle.")
TESSERA_BOOL(flat, true, "A quad's overlap has its own colour; otherwise the colour of the texel that it covers.")
TESSERA_REAL(tie_break, 0.00002, 0, 0.01, "", "The greatest share of its distance by which a quad moves to settle depth ties.")
TESSERA_END(splat)

TESSERA_GROUP(Fill, fill)
TESSERA_BOOL(stable, true, "Draw what the probes cannot see in their own texels; otherwise take it from the eye probe, which shimmers.")
TESSERA_END(fill)

TESSERA_GROUP(Eye, eye)
TESSERA_REAL(bias, 0.005, 0, 10, "1/m", "Taken from the eye probe's inverse depth, so that stable texels win.")
TESSERA_BOOL(quads, false, "Splat the eye probe as quads too; otherwise each pixel only looks its texel up.")
TESSERA_END(eye)

TESSERA_GROUP(Trixel, trixel)
TESSERA_INT(scale, 1, 1, 32, "", "Output pixels for each pixel of the framebuffer.")
TESSERA_CHOICE(Subdivision, subdivision, full, "How finely things are placed: on whole voxels; on trixel.divisions steps a voxel; or on that many times the zoom, with shapes sampled as finely.", none, position, full)
TESSERA_INT(divisions, 1, 1, 16, "", "Steps a voxel, before zoom. There are never more than 16, or than twice the zoom.")
TESSERA_INT(coarsen, 0, 0, 4, "levels", "Added to the zoom's level of detail. Each level doubles the cells that shapes are sampled in.")
TESSERA_COLOR(top, 1.14, 1.1, 1, "Multiplies the 8-bit colour of a top face.")
TESSERA_COLOR(right, 0.92, 0.89, 0.88, "Multiplies that of a face on the right.")
TESSERA_COLOR(left, 0.62, 0.64, 0.76, "Multiplies that of a face on the left.")
TESSERA_BOOL(glow, true, "Glowing voxels are not shaded.")
TESSERA_COLOR(background, 0.5, 0.66, 0.86, "What shows where there is nothing.")
TESSERA_END(trixel)

TESSERA_GROUP(Debug, debug)
TESSERA_CHOICE(Buffer, view, off, "Shows one face of a probe in place of the picture; source colours each pixel by where it comes from.", off, albedo, normal, distance, edges, lit, source)
TESSERA_CHOICE(Face, face, ahead, "Which face; ahead is the one that the camera points at.", ahead, px, nx, py, ny, pz, nz)
TESSERA_CHOICE(Source, probe, grid, "Which probe.", eye, grid, previous)
TESSERA_END(debug)

#undef TESSERA_GROUP
#undef TESSERA_END
#undef TESSERA_REAL
#undef TESSERA_INT
#undef TESSERA_BOOL
#undef TESSERA_COLOR
#undef TESSERA_CHOICE
