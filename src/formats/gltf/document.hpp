#pragma once

#include <tiny_gltf.h>

#include <filesystem>
#include <span>

#include "support/failure.hpp"

namespace tessera::gltf {

/// A parsed file. Its buffers are loaded, and each image holds its encoded bytes unless they are in a buffer view.
using Document = tinygltf::Model;

/// A primitive's indices are found among its attributes, under this name.
inline constexpr const char* indices_attribute = "_TESSERA_INDICES";

/// Adds the files that it names to `named`.
Document parse_document(std::span<const unsigned char> file, const std::filesystem::path& folder,
                        std::vector<std::filesystem::path>& named);

template <class List>
auto& item(List& list, int index, std::string_view kind) {
    if (index < 0 || index >= std::ssize(list)) fail("there is no {} {}", kind, index);
    return list[static_cast<std::size_t>(index)];
}

/// Runs `work`, and names the item in any fault.
template <class Work>
auto reading(std::string_view kind, std::ptrdiff_t index, Work&& work) {
    return within(fmt::format("{} {}", kind, index), std::forward<Work>(work));
}

std::span<const unsigned char> buffer_bytes(const Document& document, int buffer, std::size_t offset, std::size_t size);
std::span<const unsigned char> view_bytes(const Document& document, int view);

// tinygltf leaves extensions as JSON. These give a null value, or the fallback, for what is absent.
const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, std::string_view name);
const tinygltf::Value& member(const tinygltf::Value& object, std::string_view name);
double number(const tinygltf::Value& value, double fallback);
int index_in(const tinygltf::Value& value, int fallback = -1);
std::vector<double> numbers(const tinygltf::Value& array);

/// A vector from a list of the right length, or `fallback` from an empty one.
template <class Vector>
Vector to_vector(std::span<const double> list, Vector fallback) {
    if (!list.empty() && std::ssize(list) != Vector::length())
        fail("a list has {} numbers in place of {}", list.size(), Vector::length());
    for (int index = 0; const double value : list) fallback[index++] = static_cast<float>(value);
    return fallback;
}

}  // namespace tessera::gltf
