#include "scene/keyframes.hpp"

#include <numeric>

#include "geometry/math.hpp"
#include "support/failure.hpp"

namespace tessera {
namespace {

using Interpolation = Track::Interpolation;
using Property = Track::Property;

std::size_t values_per_key(const Track& track) { return track.interpolation == Interpolation::cubic ? 3 : 1; }

std::size_t floats_per_value(const Track& track) {
    if (track.property == Property::morph_weights) {
        return track.values.size() / (track.times.size() * values_per_key(track));
    }
    if (track.property == Property::visible || track.property == Property::camera_height ||
        track.property == Property::camera_zoom)
        return 1;
    return track.property == Property::rotation ? 4 : 3;
}

glm::quat to_rotation(const float* xyzw) { return glm::normalize(glm::quat(xyzw[3], xyzw[0], xyzw[1], xyzw[2])); }

}  // namespace

void check_track(const Track& track) {
    if (track.times.empty()) fail("it has no keys");
    if (!all_finite(track.times) || !all_finite(track.values)) fail("a key holds a number that is not finite");
    if (!std::ranges::is_sorted(track.times)) fail("its key times do not ascend");
    if (track.values.empty() ||
        track.values.size() != track.times.size() * values_per_key(track) * floats_per_value(track)) {
        fail("{} numbers do not fit {} keys", track.values.size(), track.times.size());
    }
}

std::vector<float> mixed(Property property, std::vector<float> from, std::span<const float> to, float share) {
    if (property == Property::rotation) {
        const glm::quat rotation = glm::slerp(to_rotation(from.data()), to_rotation(to.data()), share);
        return {rotation.x, rotation.y, rotation.z, rotation.w};
    }
    from.resize(std::max(from.size(), to.size()));
    for (std::size_t i = 0; i < to.size(); ++i) from[i] = std::lerp(from[i], to[i], share);
    return from;
}

bool ends_as_it_starts(const Track& track) {
    const std::vector<float> first = sample(track, track.times.front());
    const std::vector<float> last = sample(track, track.times.back());
    if (track.property == Property::rotation)  // Within two degrees.
        return std::abs(glm::dot(to_rotation(first.data()), to_rotation(last.data()))) > 0.99985f;
    const auto apart = [&](const std::vector<float>& value) {
        return std::transform_reduce(first.begin(), first.end(), value.begin(), 0.0f, std::plus(),
                                     [](float a, float b) { return std::abs(a - b); });
    };
    float farthest = 0;
    for (const float time : track.times) farthest = std::max(farthest, apart(sample(track, time)));
    return apart(last) <= 0.05f * farthest + 1e-3f * apart(std::vector<float>(first.size())) + 1e-5f;
}

std::vector<float> sample(const Track& track, float time) {
    const std::size_t width = floats_per_value(track);
    const std::size_t stride = width * values_per_key(track);
    const bool cubic = track.interpolation == Interpolation::cubic;
    const auto value_of = [&](std::size_t key) { return &track.values[key * stride + (cubic ? width : 0)]; };

    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(track.times, time) - track.times.begin());
    const float* from = value_of(next == 0 ? 0 : next - 1);
    std::vector<float> value(from, from + width);
    if (next == 0 || next == track.times.size() || track.interpolation == Interpolation::step) return value;

    const float* to = value_of(next);
    // A held pose must stay bit for bit the same, or it would count as movement and be redrawn.
    if (!cubic && std::equal(from, from + width, to)) return value;

    const float span = track.times[next] - track.times[next - 1];
    const float t = (time - track.times[next - 1]) / span;
    if (!cubic) return mixed(track.property, std::move(value), {to, width}, t);
    for (std::size_t i = 0; i < width; ++i) {
        const float out_tangent = (from + width)[i];
        const float in_tangent = (to - width)[i];
        value[i] = std::lerp(from[i], to[i], t * t * (3 - 2 * t)) +
                   span * t * (1 - t) * ((1 - t) * out_tangent - t * in_tangent);
    }
    return value;
}

}  // namespace tessera
