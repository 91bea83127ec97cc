#pragma once

#include <cstring>
#include <vector>

#include "formats/gltf/document.hpp"

namespace tessera::gltf {

int component_count(const Document& document, int accessor);

/// An accessor's components, whatever their layout. Normalised integers come out in 0..1 or -1..1.
std::vector<float> read_floats(const Document& document, int accessor);
std::vector<std::uint32_t> read_indices(const Document& document, int accessor);

/// `Element` is a vector or matrix of floats, which the accessor's type must match.
template <class Element>
std::vector<Element> read_elements(const Document& document, int accessor) {
    constexpr int width = sizeof(Element) / sizeof(float);
    if (const int found = component_count(document, accessor); found != width) {
        fail("accessor {} has {} components where {} are needed", accessor, found, width);
    }
    const std::vector<float> floats = read_floats(document, accessor);
    std::vector<Element> elements(floats.size() / width);
    if (!floats.empty()) std::memcpy(static_cast<void*>(elements.data()), floats.data(), floats.size() * sizeof(float));
    return elements;
}

}  // namespace tessera::gltf
