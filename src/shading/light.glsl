// Sun, shadow and ambient light, for every pipeline.
#include "shading/light.shared.h"

// The share of the sun that reaches a point. Both arguments are in sun space.
float sun_visibility(LightParams light, sampler2DArray maps, int filter_radius, vec3 point, vec3 normal) {
    ShadowLevel level = ShadowLevel(vec3(0.0), 1.0, -1);
    // Keeps the offset point and its whole kernel on the map.
    float usable = 1.0 - 2.0 * (light.normal_offset + float(filter_radius) + 1.0) / light.shadow_size;
    [[unroll]] for (int index = most_shadow_levels - 1; index >= 0; --index) {
        vec2 offset = abs(point.xy - light.levels[index].center.xy);
        if (max(offset.x, offset.y) < light.levels[index].reach * usable) level = light.levels[index];
    }
    if (level.layer < 0) return 1.0;

    // The kernel's outer taps meet a tilted surface nearer the sun, by more as the tilt's sine grows.
    float texel = 2.0 * level.reach / light.shadow_size;
    point += normal * (light.normal_offset * texel * max(length(normal.xy), 0.3)) - level.center;
    float depth = 0.5 + (point.z + max(light.bias, light.slope_bias * (1.0 - normal.z))) * light.depth_per_unit;
    ivec2 middle = ivec2(point.xy / texel + 0.5 * light.shadow_size);

    float open = 0.0;
    [[unroll]] for (int y = -filter_radius; y <= filter_radius; ++y) {
        [[unroll]] for (int x = -filter_radius; x <= filter_radius; ++x) {
            open += float(depth >= texelFetch(maps, ivec3(middle + ivec2(x, y), level.layer), 0).r);
        }
    }
    return open / float((2 * filter_radius + 1) * (2 * filter_radius + 1));
}

// The light that falls on a point, in linear RGB. Both arguments have the world's axes.
vec3 illumination(LightParams light, sampler2DArray maps, int filter_radius, vec3 point, vec3 normal) {
    vec3 sun_normal = normal * light.sun_axes;
    float sun = max(sun_normal.z, 0.0) * sun_visibility(light, maps, filter_radius, point * light.sun_axes, sun_normal);
    return mix(light.ambient_below, light.ambient_above, 0.5 + 0.5 * normal.y) + sun * light.sun_color;
}
