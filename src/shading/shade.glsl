// Light and colour, for every pipeline. Define SHADE_VARIANT, and SHADE_BINDING as the first of four bindings.
#include "shading/gbuffer.glsl"
#include "shading/light.shared.h"

layout(binding = SHADE_BINDING) uniform Shade { ShadeParams shading; };
layout(binding = SHADE_BINDING + 1) uniform Tables { ShadeTables tables; };
layout(binding = SHADE_BINDING + 2) uniform sampler2DArray sun_maps;
layout(binding = SHADE_BINDING + 3) uniform sampler2DArray lamp_maps;

const int filter_radius = int(SHADE_VARIANT & 3u);

bool shades(uint feature) { return (SHADE_VARIANT & feature) != 0u; }

// The share of the sun that reaches a point. Both are in sun space.
float sun_visibility(ShadowLevels levels, vec3 point, vec3 normal) {
    SunParams sun = shading.sun;
    ShadowLevel level = ShadowLevel(vec3(0.0), 1.0, -1);
    // Keeps the offset point and its whole kernel on the map.
    float usable = 1.0 - 2.0 * (sun.normal_offset + float(filter_radius) + 1.0) / sun.shadow_size;
    [[unroll]] for (int index = (SHADE_VARIANT & shade_four_levels) != 0u ? 3 : 1; index >= 0; --index) {
        vec2 offset = abs(point.xy - levels.each[index].center.xy);
        if (max(offset.x, offset.y) < levels.each[index].reach * usable) level = levels.each[index];
    }
    if (level.layer < 0) return 1.0;

    // The kernel's outer taps meet a tilted surface nearer the sun, by more as the tilt's sine grows.
    float texel = 2.0 * level.reach / sun.shadow_size;
    point += normal * max(sun.normal_offset * texel * max(length(normal.xy), 0.3) - sun.lifted, 0.0) - level.center;
    float depth = 0.5 + (point.z + max(sun.bias, sun.slope_bias * (1.0 - normal.z))) * sun.depth_per_unit;
    ivec2 middle = ivec2(point.xy / texel + 0.5 * sun.shadow_size);
    float open = 0.0;
    [[unroll]] for (int y = -filter_radius; y <= filter_radius; ++y) {
        [[unroll]] for (int x = -filter_radius; x <= filter_radius; ++x) {
            open += float(depth >= texelFetch(sun_maps, ivec3(middle + ivec2(x, y), level.layer), 0).r);
        }
    }
    open /= float((2 * filter_radius + 1) * (2 * filter_radius + 1));
    return shading.style.hard_shadows != 0u ? step(0.5, open) : open;
}

// What falls on a point.
struct Incident {
    vec3 color;    // Linear RGB.
    float direct;  // From 0 in shade to 1 in the light of the sun or a lamp.
};

vec3 ambient_on(vec3 normal) { return mix(shading.sun.ambient_below, shading.sun.ambient_above, 0.5 + 0.5 * normal.y); }

// `point` is relative to the same origin as `levels`.
Incident daylight(ShadowLevels levels, vec3 point, Surface surface) {
    vec3 normal = surface.normal;
    // A sprite casts its shadow while it faces the sun, which would cut across it as it faces the camera.
    vec3 sun_point = point * shading.sun.axes + vec3(0.0, 0.0, shades(shade_sprites) ? sprite_reach(surface.tag) : 0.0);
    vec3 sun_normal = normal * shading.sun.axes;
    float steps = shading.style.sun_steps;
    // A surface that the sun only grazes is left out of the first step, where its shadow's edge would be ragged.
    float facing = max(steps > 0.0 ? ceil((sun_normal.z - 0.1) / 0.9 * steps - 1e-3) / steps : sun_normal.z, 0.0);
    float sun = facing * sun_visibility(levels, sun_point, sun_normal);
    return Incident(ambient_on(normal) + sun * shading.sun.color, min(4.0 * sun, 1.0));
}

float lamp_visibility(Lamp lamp, vec3 offset, vec3 normal) {
    float size = shading.style.lamp_shadow_size;
    offset += normal * (3.0 * length(offset) / size);
    ivec3 texel = texel_towards(offset, size);
    int layer = layer_of(lamp.layers, texel.z);
    float nearness = lamp.near_clip / max(abs(offset.x), max(abs(offset.y), abs(offset.z)));
    return float(lamp.near_clip == 0.0 || nearness >= texelFetch(lamp_maps, ivec3(texel.xy, layer), 0).r);
}

// `point` is relative to the viewpoint, and is seen at `pixel` of its picture.
void add_lamps(inout Incident light, vec3 point, Surface surface, vec2 pixel) {
    if (!shades(shade_lamps)) return;
    vec3 normal = surface.normal;
    ivec2 cell = clamp(ivec2(pixel * shading.cell_from_pixel), 0, lamp_cells - 1);
    for (uvec2 left = tables.cells[cell.y * lamp_cells + cell.x]; left != uvec2(0);
         left &= left - uvec2(left.x != 0u, left.x == 0u)) {
        Lamp lamp = tables.lamps[left.x != 0u ? findLSB(left.x) : 32 + findLSB(left.y)];
        vec3 offset = point - lamp.position;
        float squared = max(dot(offset, offset), 1e-30);
        vec3 way = offset * inversesqrt(squared);
        float share = squared / (lamp.range * lamp.range);
        float cone = clamp(dot(vec4(way, 1.0), lamp.cone), 0.0, 1.0);
        float strength =
            lamp.intensity / squared * max(1.0 - share * share, 0.0) * cone * cone * max(-dot(way, normal), 0.0);
        strength = min(strength / shading.style.lamp_limit, 1.0);
        // It is applied after the steps, which would turn a shadow's slow fade into a jump.
        float open = 1.0;
        if (shades(shade_lamp_shadows) && (surface.tag & sprite_bit) == 0u)
            open -= lamp.shadow * (1.0 - lamp_visibility(lamp, offset, normal));
        // Steps of the square root look about even.
        float steps = shading.style.lamp_steps;
        float root = steps > 0.0 ? floor(sqrt(strength) * steps + 0.5) / steps : sqrt(strength);
        light.color += lamp.color * (open * root * root * shading.style.lamp_limit);
        light.direct = min(light.direct + open * root, 1.0);
    }
}

LineStyle style_of(uint line) {
    LineStyle style = LineStyle(vec3(0.0), 0.0, 0.0);
    if (line == outer_line) style = shading.style.outer;
    if (line == inner_line) style = shading.style.inner;
    if (line == dark_crease) style = shading.style.crease;
    if (line == light_crease) style.shift = -shading.style.crease.shift;
    return style;
}

vec3 inked(vec3 color, LineStyle line) {
    if (!shades(shade_ink)) return color;
    vec3 root = mix(sqrt(max(color, 0.0)), line.ink, line.share);
    return root * root;
}

uint ramp_entry(uint ramp, uint index) {
    uvec4 words = tables.ramps[(ramp * ramp_room + index) / 4u];
    uvec2 pair = (index & 2u) == 0u ? words.xy : words.zw;
    return (index & 1u) == 0u ? pair.x : pair.y;
}

// The ramp spans from the light of the darkest shade to that of the full sun.
vec3 ramp_color(uint ramp, float level, float shift) {
    float darkest = luminance(shading.sun.ambient_below);
    float lightest = max(luminance(shading.sun.ambient_above + shading.sun.color), darkest + 0.1);
    float count = float(ramp_entry(ramp, 0u) >> 24);
    float index = clamp(floor((level - darkest) / (lightest - darkest) * count), 0.0, count - 1.0) + sign(shift);
    return linear_from_srgb(unpackUnorm4x8(ramp_entry(ramp, uint(clamp(index, 0.0, max(count - 1.0, 0.0))))).rgb);
}

// A surface's finished colour, in linear RGB.
vec3 paint(Surface surface, Incident light, float occlusion, uint line) {
    light.color *= 1.0 - occlusion * shading.style.occlusion;
    if (surface.unlit) light = Incident(vec3(1.0), 1.0);
    LineStyle style = style_of(line);
    vec3 color = surface.albedo * light.color + surface.emission;
    uint ramp = surface.tag >> ramp_shift & 255u;
    if (shades(shade_ramps) && ramp != 0u && (surface.tag & sprite_bit) == 0u)
        return inked(ramp_color(ramp, luminance(surface.albedo * light.color), style.shift) + surface.emission, style);
    if (shades(shade_plain)) return color;

    float shade = max(1.0 - light.direct, occlusion * float(!surface.unlit)) *
                  (1.0 - min(luminance(surface.emission) * 4.0, 1.0));
    return inked(posterize(shading.style.posterize, color, vec3(style.shift, shading.style.shade_hue * shade)), style);
}

vec3 to_display(vec3 color) { return display_from_linear(color, shading.style.gamma); }
