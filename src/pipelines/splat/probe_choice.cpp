#include "pipelines/splat/probe_choice.hpp"

#include "shading/directions.shared.h"

namespace tessera {
namespace {

using Debug = Settings::Debug;

template <class Item, class Same>
std::size_t find_or_add(std::vector<Item>& items, const Item& item, Same same) {
    const auto index = static_cast<std::size_t>(std::ranges::find_if(items, same) - items.begin());
    if (index == items.size()) items.push_back(item);
    return index;
}

std::vector<std::size_t> add_nest(ProbeChoice& choice, const FrameInputs& inputs, const Nest& nest, Probe probe) {
    std::vector<std::size_t> indices;
    for (std::size_t level = 0; level < nest.size(); ++level) {
        probe.placement = nest[level];
        probe.cell = cell_size(inputs, level);
        probe.shell = {.center = nest[level].origin, .inner = handover(inputs, level)};
        if (level + 1 < nest.size()) {
            probe.shell.outer_center = nest[level + 1].origin;
            probe.shell.outer = handover(inputs, level + 1);
        }
        // The finest probe shares the next one's shadows, which then move less often, and still only under a fade.
        const ShadowAnchor anchor{nest[std::min(std::max<std::size_t>(level, 1), nest.size() - 1)].origin,
                                  level > 1 ? probe.shell.inner : 0};
        probe.lighting =
            find_or_add(choice.anchors, anchor, [&](const ShadowAnchor& other) { return other == anchor; });
        indices.push_back(find_or_add(choice.probes, probe,
                                      [&](const Probe& other) { return other.identity() == probe.identity(); }));
    }
    return indices;
}

ProbeChoice choose_inspected(const FrameInputs& inputs, const ProbeTracker& tracker, const Probe& eye) {
    const Debug& debug = inputs.settings.debug;
    Probe probe = eye;
    if (debug.probe != Debug::Source::eye) {
        probe = {.placement = (debug.probe == Debug::Source::grid ? tracker.current() : tracker.previous())[0],
                 .cell = eye.cell};
    }
    probe.splatted = false;
    probe.inspected = debug.face == Debug::Face::ahead
                          ? glsl::face_towards(inputs.camera.forward() * probe.placement.axes)
                          : static_cast<int>(debug.face) - static_cast<int>(Debug::Face::px);
    return {.probes = {probe}, .anchors = {{probe.placement.origin}}};
}

}  // namespace

ProbeChoice choose_probes(const FrameInputs& inputs, const ProbeTracker& tracker) {
    const Settings& settings = inputs.settings;
    const glm::mat3& axes = tracker.current()[0].axes;
    const Probe eye{.placement = {inputs.camera.position, axes},
                    .cell = cell_size(inputs, 0),
                    .stable = false,
                    .splatted = settings.eye.quads};
    if (inspects_a_probe(settings)) return choose_inspected(inputs, tracker, eye);

    // With the stable fill, all that is left for the eye probe is the sky, which looks the same from anywhere.
    const Probe sky{.placement = {.axes = axes}, .shell = {.outer = 0}, .stable = false, .splatted = false};
    ProbeChoice choice{.probes = {settings.fill.stable ? sky : eye}, .progress = tracker.progress()};
    choice.current = choice.previous = add_nest(choice, inputs, tracker.current(), {});
    if (choice.progress < 1) {
        choice.previous = add_nest(choice, inputs, tracker.previous(), {});
        for (std::size_t level = 0; level < choice.current.size(); ++level) {
            if (choice.current[level] == choice.previous[level]) continue;
            choice.probes[choice.current[level]].thresholds = {0, choice.progress};
            choice.probes[choice.previous[level]].thresholds = {choice.progress, 1};
            choice.probes[choice.previous[level]].successor = tracker.current()[level];
        }
    } else {
        add_nest(choice, inputs, tracker.predict(inputs), {.ahead_of_need = true});
    }
    return choice;
}

}  // namespace tessera
