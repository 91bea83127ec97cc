#include "shading/depth_maps.hpp"

namespace tessera {

std::vector<DepthMaps::Map> DepthMaps::update(const FrameContext& context, std::span<const Request> requests, int size,
                                              int room) {
    if (requests.empty()) {
        if (!image_) image_ = context.device().create_image({{1, 1}, gpu::Format::depth, 1});  // For shaders to bind.
        return {};
    }
    if (image_ && gpu::spec_of(image_).size.x != size) *this = {};
    std::vector<Fingerprint> keys;
    for (const Request& request : requests) keys.push_back(Fingerprint::of(request.viewpoint, request.shell));
    const std::vector<int> layers = pool_.assign(keys, room);
    context.device().ensure_layers(image_, {glm::ivec2(size), gpu::Format::depth, pool_.size()});
    layers_.resize(pool_.size());

    std::vector<Map> maps;
    maps.reserve(requests.size());  // The jobs point into them.
    std::vector<KeptDrawing::Job> jobs;
    for (std::size_t index = 0; index < requests.size(); ++index) {
        const auto& [viewpoint, detail, shell] = requests[index];
        const int layer = layers[index];
        if (const auto earlier = std::ranges::find(maps, layer, &Map::layer); earlier != maps.end()) {
            maps.push_back(*earlier);
            continue;
        }
        Map& map = maps.emplace_back(
            Map{.layer = layer, .casters = casters(context.inputs.scene.items, Frustum(viewpoint), shell)});
        map.rest =
            Fingerprint::of(keys[index], map.casters.generation, detail, size, context.inputs.material_settings());
        jobs.push_back({&layers_[layer],
                        map.rest,
                        &map.casters,
                        {.viewpoint = viewpoint, .frustum = Frustum(viewpoint), .detail = detail, .shell = shell},
                        {.depth = {image_, layer, glm::vec4(0)}, .area = Rect{.max = glm::ivec2(size)}}});
    }
    KeptDrawing::update(context, jobs);
    return maps;
}

}  // namespace tessera
