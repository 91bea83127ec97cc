// Shows one face, square and centred. A cubemap's faces are mirror images, so this turns it back.
#version 450
#include "pipelines/splat/params.shared.h"
#include "pipelines/splat/texels.glsl"

layout(constant_id = 0) const uint shown = 0u;  // The place of a choice of debug.view, in the order used below.

layout(binding = 0) uniform Params { InspectParams params; };
layout(binding = 1) uniform usampler2DArray gbuffer;
layout(binding = 2) uniform sampler2DArray nearnesses;
layout(binding = 3) uniform usampler2D facets;
layout(binding = 4) uniform usampler2DArray lit_texels;

layout(location = 0) out vec4 pixel;

// Red is broken left or right, green above or below; grey is joined all round.
vec3 edge_color(Facet facet) {
    vec4 broken = vec4(not(joined_sides(facet.joined)));
    return facet.nearness > 0.0 ? vec3(0.25 + 0.75 * max(broken.xy, broken.zw), 0.25) : vec3(0.0);
}

void main() {
    vec2 place = (gl_FragCoord.xy - 0.5 * params.pixels) / min(params.pixels.x, params.pixels.y) * vec2(-1, 1) + 0.5;
    pixel = vec4(0.1, 0.1, 0.1, 1.0);
    if (any(lessThan(place, vec2(0.0))) || any(greaterThanEqual(place, vec2(1.0)))) return;

    ivec3 address = ivec3(place * params.face.size + gutter, params.face.layer);
    Surface surface = unpack_surface(texelFetch(gbuffer, address, 0));
    float nearness = texelFetch(nearnesses, address, 0).r;
    vec3 views[] = {vec3(0.0),
                    display_from_linear(surface.albedo, params.gamma),
                    surface.tag != 0u ? 0.5 + 0.5 * surface.normal : vec3(0.0),
                    vec3(params.mid_grey_nearness / (params.mid_grey_nearness + nearness)),
                    edge_color(unpack_facet(texelFetch(facets, address.xy - gutter, 0).xy)),
                    display_from_linear(unpack_lit(texelFetch(lit_texels, address, 0).xy).color, params.gamma)};
    pixel.rgb = views[shown];
}
