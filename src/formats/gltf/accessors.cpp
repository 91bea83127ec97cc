#include "formats/gltf/accessors.hpp"

#include <algorithm>
#include <limits>

#include "tessera/limits.hpp"

namespace tessera::gltf {
namespace {

struct Run {
    std::span<const unsigned char> bytes;
    std::size_t offset;
    std::size_t stride;  // 0 if the elements are packed.
    std::size_t count;
    std::size_t width;
    bool normalized;
};

template <class Out, class Stored>
std::vector<Out> convert(const Run& run) {
    const std::size_t size = run.width * sizeof(Stored);
    const std::size_t stride = run.stride != 0 ? run.stride : size;
    if (run.count > 0 &&
        (run.offset > run.bytes.size() || (run.count - 1) * stride + size > run.bytes.size() - run.offset)) {
        fail("its {} elements run past the end of their buffer view", run.count);
    }
    std::vector<Out> values(run.count * run.width);
    for (std::size_t element = 0; element < run.count; ++element) {
        for (std::size_t component = 0; component < run.width; ++component) {
            Stored stored;
            std::memcpy(&stored, &run.bytes[run.offset + element * stride + component * sizeof stored], sizeof stored);
            Out& value = values[element * run.width + component];
            value = static_cast<Out>(stored);  // NOLINT(bugprone-signed-char-misuse): it is a number
            if constexpr (std::is_floating_point_v<Out> && std::is_integral_v<Stored>) {
                if (run.normalized)
                    value = std::max(value / static_cast<Out>(std::numeric_limits<Stored>::max()), Out{-1});
            }
        }
    }
    return values;
}

template <class Out>
std::vector<Out> convert(int component_type, const Run& run) {
    if (component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE) return convert<Out, std::uint8_t>(run);
    if (component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT) return convert<Out, std::uint16_t>(run);
    if (component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT) return convert<Out, std::uint32_t>(run);
    if constexpr (std::is_floating_point_v<Out>) {
        if (component_type == TINYGLTF_COMPONENT_TYPE_BYTE) return convert<Out, std::int8_t>(run);
        if (component_type == TINYGLTF_COMPONENT_TYPE_SHORT) return convert<Out, std::int16_t>(run);
        if (component_type == TINYGLTF_COMPONENT_TYPE_FLOAT) return convert<Out, float>(run);
    }
    fail("component type {} cannot be used here", component_type);
}

template <class Out>
std::vector<Out> read(const Document& document, int index) {
    const tinygltf::Accessor& accessor = item(document.accessors, index, "accessor");
    return reading("accessor", index, [&] {
        const auto width = static_cast<std::size_t>(component_count(document, index));
        check_limit(accessor.count, accessor.bufferView >= 0 ? limits::elements : limits::unstored_elements,
                    "elements");
        std::vector<Out> values;
        if (accessor.bufferView >= 0) {
            const std::size_t stride = item(document.bufferViews, accessor.bufferView, "buffer view").byteStride;
            values =
                convert<Out>(accessor.componentType, {view_bytes(document, accessor.bufferView), accessor.byteOffset,
                                                      stride, accessor.count, width, accessor.normalized});
        }
        values.resize(accessor.count * width);
        if (!accessor.sparse.isSparse) return values;

        const auto count = static_cast<std::size_t>(accessor.sparse.count);
        if (count > accessor.count) fail("it replaces more elements than it has");
        const auto packed = [&](const auto& part, std::size_t part_width) {
            return Run{view_bytes(document, part.bufferView),
                       static_cast<std::size_t>(part.byteOffset),
                       0,
                       count,
                       part_width,
                       accessor.normalized};
        };
        const auto places =
            convert<std::uint32_t>(accessor.sparse.indices.componentType, packed(accessor.sparse.indices, 1));
        const auto replacements = convert<Out>(accessor.componentType, packed(accessor.sparse.values, width));
        for (std::size_t k = 0; k < count; ++k) {
            if (places[k] >= accessor.count) fail("sparse index {} is out of range", places[k]);
            std::copy_n(&replacements[k * width], width, &values[places[k] * width]);
        }
        return values;
    });
}

}  // namespace

int component_count(const Document& document, int accessor) {
    return tinygltf::GetNumComponentsInType(
        static_cast<std::uint32_t>(item(document.accessors, accessor, "accessor").type));
}

std::vector<float> read_floats(const Document& document, int accessor) { return read<float>(document, accessor); }
std::vector<std::uint32_t> read_indices(const Document& document, int accessor) {
    return read<std::uint32_t>(document, accessor);
}

}  // namespace tessera::gltf
