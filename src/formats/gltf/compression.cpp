#include "formats/gltf/compression.hpp"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include "formats/files.hpp"

namespace tessera::gltf {
namespace {

tinygltf::BufferView add_buffer(Document& document, Bytes bytes) {
    tinygltf::BufferView view;
    view.buffer = static_cast<int>(document.buffers.size());
    view.byteLength = bytes.size();
    document.buffers.emplace_back().data = std::move(bytes);
    return view;
}

Bytes decode_meshopt(const Document& document, const tinygltf::Value& packed) {
    const auto size_of = [&](const char* name) {
        return static_cast<std::size_t>(std::max(index_in(member(packed, name)), 0));
    };
    const auto source =
        buffer_bytes(document, index_in(member(packed, "buffer")), size_of("byteOffset"), size_of("byteLength"));
    const std::size_t count = size_of("count");
    const std::size_t stride = size_of("byteStride");
    const auto& mode = member(packed, "mode").Get<std::string>();
    const auto& filter = member(packed, "filter").Get<std::string>();

    // meshoptimizer asserts what is checked here.
    const bool attributes = mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0;
    const bool indices = (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0)) && (stride == 2 || stride == 4);
    if (!attributes && !indices) fail("meshopt mode \"{}\" cannot have {} elements of {} bytes", mode, count, stride);
    auto* decode = meshopt_decodeVertexBuffer;
    if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
    if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (count * stride / 256 > source.size()) fail("its meshopt data is too short for {} elements", count);
    Bytes bytes(count * stride);
    if (decode(bytes.data(), count, stride, source.data(), source.size()) != 0) fail("its meshopt data is damaged");

    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    } else if (filter == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (filter == "EXPONENTIAL" && attributes) {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    } else if (!filter.empty() && filter != "NONE") {
        fail("meshopt filter \"{}\" cannot have elements of {} bytes", filter, stride);
    }
    return bytes;
}

/// Points `accessor` at a copy of itself that holds `bytes`. The original may be shared with other primitives.
void replace_accessor(Document& document, int& accessor, Bytes bytes, int component_type, std::size_t count) {
    tinygltf::Accessor copy = item(document.accessors, accessor, "accessor");
    copy.bufferView = static_cast<int>(document.bufferViews.size());
    copy.byteOffset = 0;
    copy.componentType = component_type;
    copy.count = count;
    document.bufferViews.push_back(add_buffer(document, std::move(bytes)));
    accessor = static_cast<int>(document.accessors.size());
    document.accessors.push_back(std::move(copy));
}

int component_type_of(const draco::PointAttribute& attribute) {
    switch (attribute.data_type()) {
        case draco::DT_INT8: return TINYGLTF_COMPONENT_TYPE_BYTE;
        case draco::DT_UINT8: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
        case draco::DT_INT16: return TINYGLTF_COMPONENT_TYPE_SHORT;
        case draco::DT_UINT16: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
        case draco::DT_UINT32: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
        case draco::DT_FLOAT32: return TINYGLTF_COMPONENT_TYPE_FLOAT;
        default: fail("a Draco attribute has a type that glTF lacks");
    }
}

}  // namespace

void decompress_meshopt(Document& document) {
    for (int index = 0; tinygltf::BufferView & view : document.bufferViews) {
        reading("buffer view", index++, [&] {
            const tinygltf::Value& packed = extension(view.extensions, "EXT_meshopt_compression");
            if (!packed.IsObject()) return;
            const std::size_t stride = view.byteStride;
            view = add_buffer(document, decode_meshopt(document, packed));
            view.byteStride = stride;
        });
    }
}

void decompress_draco(Document& document, tinygltf::Primitive& primitive) {
    const tinygltf::Value& packed = extension(primitive.extensions, "KHR_draco_mesh_compression");
    if (!packed.IsObject()) return;
    const auto source = view_bytes(document, index_in(member(packed, "bufferView")));
    draco::DecoderBuffer input;
    input.Init(reinterpret_cast<const char*>(source.data()), source.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&input);
    if (!decoded.ok()) fail("its Draco data is damaged: {}", decoded.status().error_msg_string());
    const draco::Mesh& mesh = *decoded.value();

    for (auto& [name, accessor] : primitive.attributes) {
        const int id = index_in(member(member(packed, "attributes"), name));
        if (id < 0) continue;
        const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(id));
        if (!attribute) fail("its Draco data lacks {}", name);
        const auto stride = static_cast<std::size_t>(attribute->byte_stride());
        Bytes bytes(mesh.num_points() * stride);
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point)
            attribute->GetMappedValue(point, &bytes[point.value() * stride]);
        replace_accessor(document, accessor, std::move(bytes), component_type_of(*attribute), mesh.num_points());
    }

    Bytes faces;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        const auto* corners = reinterpret_cast<const unsigned char*>(mesh.face(face).data());
        faces.insert(faces.end(), corners, corners + sizeof(draco::Mesh::Face));
    }
    const auto [indices, added] =
        primitive.attributes.try_emplace(indices_attribute, static_cast<int>(document.accessors.size()));
    if (added) document.accessors.emplace_back().type = TINYGLTF_TYPE_SCALAR;
    replace_accessor(document, indices->second, std::move(faces), TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT,
                     std::size_t{3} * mesh.num_faces());
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
}

}  // namespace tessera::gltf
