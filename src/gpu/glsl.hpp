#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gpu/pass.hpp"

namespace tessera::gpu {

/// A shader compiled while the program runs, for the same target as the built-in ones.
class CompiledShader {
public:
    enum class Kind { fragment, compute };

    /// A fault's message has `name` and the line.
    CompiledShader(Kind kind, const std::string& name, const std::string& source);

    [[nodiscard]] Shader shader() const { return {code_, id_}; }
    /// For each uniform or buffer that the shader uses: its binding if it is a `sampler2D`, otherwise -1.
    [[nodiscard]] const std::vector<int>& sampler_bindings() const { return sampler_bindings_; }

private:
    std::vector<std::uint32_t> code_;
    std::uint64_t id_;
    std::vector<int> sampler_bindings_;
};

}  // namespace tessera::gpu
