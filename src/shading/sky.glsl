// The sky's colour depends on direction alone, so it holds still.
#include "shading/air.shared.h"

layout(constant_id = 0) const uint variant = 0u;

// Three numbers from 0 to 1.
vec3 scatter(ivec3 cell) {
    uint bits = uint(cell.x) * 0x9e3779b1u ^ uint(cell.y) * 0x85ebca77u ^ uint(cell.z) * 0xc2b2ae3du;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    return vec3(ivec3(bits >> 22, bits >> 12, bits >> 2) & 1023) / 1023.0;
}

// Smooth noise from 0 to 1, and its slope along X and Y.
vec3 noise(vec2 place, int seed) {
    ivec3 cell = ivec3(floor(place), seed);
    vec2 part = fract(place);
    vec2 eased = part * part * (3.0 - 2.0 * part);
    vec2 low = vec2(scatter(cell).x, scatter(cell + ivec3(1, 0, 0)).x);
    vec2 high = vec2(scatter(cell + ivec3(0, 1, 0)).x, scatter(cell + ivec3(1, 1, 0)).x);
    vec2 row = mix(low, high, eased.y);
    return vec3(mix(row.x, row.y, eased.x),
                6.0 * part * (1.0 - part) * vec2(row.y - row.x, mix(high.x - low.x, high.y - low.y, eased.x)));
}

// Clouds lie on a shallow dome. The side nearer the horizon is their underside.
vec3 with_clouds(SkyParams sky, vec3 color, vec3 way) {
    vec2 ground = 2.4 * way.xz / (max(way.y, 0.0) + 0.3);
    vec2 place = ground + vec2(sky.drift + 0.4, 7.3);
    vec3 bulk = 0.62 * noise(place, 0) + vec3(0.24, 0.4, 0.4) * noise(place * 2.3, 1);
    float thickness = bulk.x + 0.095 * noise(place * 5.9, 2).x + 0.045 * noise(place * 13.0, 3).x;
    thickness -= mix(0.8, 0.25, sky.cover) + 0.4 * (1.0 - smoothstep(0.0, 0.12, way.y));
    // They part round the sun and the moon.
    float radii =
        min(distance(way, sky.to_sun), sky.moon > 0.0 ? distance(way, -sky.to_sun) : 2.0) / max(sky.disc, 1e-9);
    thickness -= 0.35 * max(1.0 - radii / halo_reach, 0.0);
    if (thickness < 0.0 || way.y <= 0.0) return color;
    float under = 1.6 * thickness - 0.45 * dot(bulk.yz, ground) / (length(ground) + 0.5);
    vec3 cloud = mix(sky.cloud_light, sky.cloud_shade, clamp(floor(under * 7.0) / 2.0, 0.0, 1.0));
    return mix(cloud, color, way.y < 0.14 ? 0.45 : 0.1);
}

// A star is the one texel that is nearest to a point of the sky.
vec3 with_stars(SkyParams sky, vec3 color, vec3 way, vec3 ray) {
    const float cells = 28.0;
    ivec3 cell = ivec3(floor(way * cells));
    vec3 star = vec3(cell) + 0.25 + 0.5 * scatter(cell);
    vec3 lots = scatter(cell + 101);
    vec3 forward = cross(sky.ray_from_pixel[0], sky.ray_from_pixel[1]);
    vec2 apart = (star * (dot(ray, forward) / dot(star, forward)) - ray) * mat2x3(sky.ray_from_pixel) /
                 dot(sky.ray_from_pixel[0], sky.ray_from_pixel[0]);
    bool shines = max(abs(apart.x), abs(apart.y)) < 0.5 && lots.x < 0.4 * sky.stars && way.y > 0.05;
    return shines
               ? mix(color, vec3(0.8 + 0.2 * lots.z, 0.88, 1.0 - 0.2 * lots.z), 0.12 + 0.88 * lots.y * lots.y * lots.y)
               : color;
}

vec3 with_discs(SkyParams sky, vec3 color, vec3 way) {
    if (way.y < 0.0 || sky.disc == 0.0) return color;
    bool moon = dot(way, sky.to_sun) < 0.0;
    vec3 offset = (way - (moon ? -sky.to_sun : sky.to_sun)) / sky.disc;
    float radii = length(offset);
    float halo = ceil(3.0 * clamp((halo_reach - radii) / (halo_reach - 1.0), 0.0, 1.0)) / 3.0;
    if (!moon) return radii < 1.0 ? sky.sun_color + 0.25 : mix(color, sky.sun_color, 0.45 * halo * halo);
    bool dark = length(offset + vec3(0.5, -0.25, 0.5) * 0.9) < 0.85;
    return mix(color, vec3(0.85, 0.88, 0.95), sky.moon * (radii < 1.0 && !dark ? 1.0 : 0.035 * halo * halo));
}

vec3 sky_color(SkyParams sky, vec2 pixel) {
    vec3 ray = sky.ray_from_pixel * vec3(pixel, 1.0);
    vec3 way = normalize(ray);
    float up = clamp(way.y, 0.0, 1.0);
    float share = up > 0.0 ? pow(up, sky.curve) : 0.0;
    if (sky.steps > 0.0) up = share = floor(share * sky.steps) / sky.steps;
    vec3 color = mix(mix(sky.horizon, sky.zenith, share), sky.haze_color, sky.horizon_haze * (1.0 - up) * (1.0 - up));
    if ((variant & sky_lights) != 0u) color = with_discs(sky, with_stars(sky, color, way, ray), way);
    if ((variant & sky_clouds) != 0u) color = with_clouds(sky, color, way);
    return posterize(sky.posterize, color, vec3(0.0));
}
