// Each command returns its exit status, or throws.
#pragma once

#include <tessera/renderer.hpp>

#include "options.hpp"

namespace cli {

int view(const Options& options, const tessera::RendererOptions& device);
int render(const Options& options, const tessera::RendererOptions& device);
int bench(const Options& options, const tessera::RendererOptions& device);
int sheet(const Options& options, const tessera::RendererOptions& device);
int play(const Options& options, const tessera::RendererOptions& device);
int try_scene(const Options& options);
int try_module(const Options& options);
int import_model(const Options& options);
int info(const Options& options);
int list_settings(const Options& options);

}  // namespace cli
