#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "gpu/pass.hpp"

namespace tessera::gpu {

/// A fragment shader compiled while the program runs, for the same target as the built-in ones.
/// Its pipelines last only as long as it does.
class CompiledShader : public std::enable_shared_from_this<CompiledShader> {
public:
    /// A fault's message has `name` and the line.
    static std::shared_ptr<const CompiledShader> compile(const std::string& name, const std::string& source);

    [[nodiscard]] Shader shader() const { return {code_, reinterpret_cast<std::uintptr_t>(this), this}; }
    /// What it uses, by binding: the names of its `sampler2D`s, and the bytes in its uniform blocks.
    [[nodiscard]] const std::map<int, std::string>& samplers() const { return samplers_; }
    [[nodiscard]] const std::map<int, std::size_t>& blocks() const { return blocks_; }
    [[nodiscard]] bool has_other_resources() const { return has_other_resources_; }

private:
    std::vector<std::uint32_t> code_;
    std::map<int, std::string> samplers_;
    std::map<int, std::size_t> blocks_;
    bool has_other_resources_ = false;
};

}  // namespace tessera::gpu
