#pragma once

#include <span>

#include "json.hpp"

namespace cli {

/// A binary glTF file in the making.
class Glb {
public:
    Json root{{"asset", {{"version", "2.0"}}}};

    /// Appends to one of the file's lists, and returns the place.
    std::size_t add(const char* list, Json item) {
        root[list].push_back(std::move(item));
        return root[list].size() - 1;
    }

    std::size_t add_view(std::span<const std::byte> bytes) {
        const std::size_t offset = binary_.size();
        binary_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        binary_.resize(padded(binary_.size()));
        return add("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
    }

    enum Component { uint16 = 5123, uint32 = 5125, real = 5126 };

    template <class Element>
    std::size_t add_accessor(const std::vector<Element>& elements, const char* type, Component component = real) {
        return add("accessors", {{"bufferView", add_view(std::as_bytes(std::span(elements)))},
                                 {"componentType", component},
                                 {"type", type},
                                 {"count", elements.size()}});
    }

    std::string finish() {
        add("buffers", {{"byteLength", binary_.size()}});
        std::string text = root.dump(-1, ' ', false, Json::error_handler_t::replace);
        text.resize(padded(text.size()), ' ');
        return "glTF" + word(2) + word(28 + text.size() + binary_.size()) + word(text.size()) + "JSON" + text +
               word(binary_.size()) + std::string("BIN\0", 4) + binary_;
    }

private:
    static std::size_t padded(std::size_t size) { return (size + 3) / 4 * 4; }
    static std::string word(std::size_t value) {
        return {static_cast<char>(value), static_cast<char>(value >> 8), static_cast<char>(value >> 16),
                static_cast<char>(value >> 24)};
    }

    std::string binary_;
};

}  // namespace cli
