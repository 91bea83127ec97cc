#include "gpu/table.glsl"
#include "pipelines/splat/params.shared.h"
#include "pipelines/splat/texels.glsl"

layout(constant_id = 0) const uint variant = 0u;

layout(location = 0) flat in ResolveParams params;
layout(binding = 1) uniform usampler2D addresses;
layout(binding = 2) uniform sampler2D depths;
layout(binding = 3) uniform usampler2DArray lit_texels;

// The camera in each layer's face space, and its near clip distance. lavapipe indexes this faster than an array.
TABLE(4, layers);
layout(binding = 5) uniform Sources { vec3 sources[most_layers]; };  // The colour of each in the source view.
layout(location = 0) out vec4 pixel;
#ifdef NOTES_TEXELS
layout(location = 1) out uint shown;
#endif

void main() {
    // The eye probe stands at the camera, so its texel for a pixel is simply the one along the pixel's ray.
    vec3 ray = params.eye_ray_from_pixel * vec3(gl_FragCoord.xy, 1.0);
    int face = face_towards(ray);
    ray = ray * face_axes(face);
    ivec3 eye_address = ivec3(texel_along(ray, params.size) + gutter, layer_of(params.eye_layers, face));

    // It fills the gaps, and covers a splat only from well in front and well inside its own silhouette.
    uint splat = texelFetch(addresses, ivec2(gl_FragCoord.xy), 0).r;
    bool from_eye = splat == 0u;
    if ((variant & resolve_eye_covers) != 0u) {
        float eye_depth =
            unpack_lit(texelFetch(lit_texels, eye_address, 0).xy).eroded_nearness * ray.z - params.eye_bias;
        from_eye = from_eye || eye_depth > texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r;
    }
    ivec3 address = from_eye ? eye_address : unpack_address(splat);
#ifdef NOTES_TEXELS
    shown = pack_address(address);
#endif
    Lit lit = unpack_lit(texelFetch(lit_texels, address, 0).xy);

    // Haze is measured to the texel's centre, so that a texel stays one colour.
    bool sky = lit.nearness == 0.0;
    vec4 layer = uintBitsToFloat(table_entry(layers, address.z));
    vec3 center = point_at(vec2(address.xy - gutter) + 0.5, params.size, lit.nearness, layer.w);
    vec3 color = sky ? lit.color : hazed(params.haze, lit.color, distance(center, layer.xyz));
    pixel = vec4(display_from_linear(color, params.gamma), 1.0) * (sky ? params.sky_alpha : 1.0);
    if ((variant & resolve_sources) != 0u) {
        pixel = vec4((splat & hidden_bit) != 0u ? vec3(1, 0, 1) : sources[address.z] * float(!sky), 1.0);
    }
}
