#include "shading/depth_maps.hpp"

#include <set>

#include "support/slots.hpp"

namespace tessera {

std::vector<DepthMaps::Map> DepthMaps::update(gpu::Frame& frame, AssetCache& assets, const Shot& shot,
                                              std::span<const Request> requests, int size, int room) {
    std::vector<Fingerprint> wanted;
    std::set<std::uint64_t> distinct;
    for (const Request& request : requests)
        distinct.insert(wanted.emplace_back(Fingerprint::of(request.viewpoint, request.shell)).value());
    if (requests.empty() && image_) return {};

    // Shaders need an image to bind even if there are no maps.
    const std::size_t layers = std::max({layers_.size(), distinct.size(), static_cast<std::size_t>(std::max(room, 1))});
    if (frame.device().ensure(
            image_, {glm::ivec2(requests.empty() ? 1 : size), gpu::Format::depth, static_cast<int>(layers)})) {
        places_.assign(layers, {});
        layers_.assign(layers, {});
    }

    std::vector<Map> maps;
    maps.reserve(requests.size());  // The jobs point into them.
    std::vector<KeptDrawing::Job> jobs;
    for (const int layer : assign_slots(places_, wanted)) {
        const auto& [viewpoint, detail, shell] = requests[maps.size()];
        places_[layer] = wanted[maps.size()];
        if (const auto earlier = std::ranges::find(maps, layer, &Map::layer); earlier != maps.end()) {
            maps.push_back(*earlier);
            continue;
        }
        Contents inside = contents(shot.parts->list, Frustum(viewpoint), shell, true);
        maps.push_back({layer, Fingerprint::of(places_[layer], inside.still, detail, size, shot.material_settings()),
                        std::move(inside.movers)});
        jobs.push_back({&layers_[layer],
                        maps.back().rest,
                        maps.back().movers,
                        {.viewpoint = viewpoint, .frustum = Frustum(viewpoint), .detail = detail, .shell = shell},
                        {.depth = {image_, layer, glm::vec4(0)}, .area = Rect{.max = glm::ivec2(size)}}});
    }
    drawing_.update(frame, assets, shot, jobs);
    return maps;
}

}  // namespace tessera
