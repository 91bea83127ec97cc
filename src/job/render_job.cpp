#include <cmath>

#include "job/job_support.hpp"
#include "tessera/limits.hpp"

namespace tessera {

Result<RenderJob> RenderJob::load(const std::filesystem::path& input, const JobOptions& options) {
    return Model::load(input, options).and_then([&](Model&& model) { return create(std::move(model), options); });
}

Result<Image> RenderJob::render(Seconds time) {
    return guarded([&] {
        if (!own_view_) own_view_ = unwrap(create_view(unwrap(Renderer::create())));
        return unwrap_for(input, own_view_->render(scene(), unwrap(pose(time)), time));
    });
}

View RenderJob::plain_view(const Renderer& renderer) const {
    View view = unwrap_for(input, renderer.create_view({size_, settings}));
    for (const Stage& own : stages_) unwrap(view.add_stage(own));
    return view;
}

Result<> RenderJob::count_colors(const Renderer& renderer, ColorCensus& census) {
    constexpr int palette_samples = 6;
    return guarded([&] {
        View view = plain_view(renderer);
        for (int sample = 0; sample < (duration_ > Seconds(0) ? palette_samples : 1); ++sample) {
            const Seconds time = duration_ * sample / (palette_samples - 1);
            view.cut();
            census.add(unwrap_for(input, view.render(scene(), unwrap(pose(time)), time)));
        }
    });
}

Result<> RenderJob::use_palette(Palette palette) {
    if (palette.empty()) return tl::unexpected(Error{input + ": there is no opaque pixel to derive a palette from"});
    settings.palette.colors = std::move(palette);
    colors_to_derive.reset();
    return {};
}

Result<View> RenderJob::create_view(const Renderer& renderer) {
    return guarded([&] {
        if (colors_to_derive) {
            ColorCensus census;
            unwrap(count_colors(renderer, census));
            unwrap(use_palette(census.palette(*colors_to_derive)));
        }
        return plain_view(renderer);
    });
}

Bounds RenderJob::subject() const {
    Bounds bounds;
    for (const glm::vec3 point : subject_) bounds.include(point);
    return subject_.empty() ? scene().bounds() : bounds;
}

Result<FrameRange> RenderJob::whole_animation(bool to_repeat) const {
    return guarded([&]() -> FrameRange {
        const double frames = duration_.count() * fps_;
        if (frames >= limits::frames)
            fail(Code::limit, "{}: its animation has {:.0f} frames; the most is {}", input, frames, limits::frames);
        // Key times are floats, so the last one may fall just short of its frame.
        return {0, to_repeat && loops_ ? std::max(static_cast<int>(std::lround(frames)), 1)
                                       : static_cast<int>(frames * (1 + 1e-6)) + 1};
    });
}

AnyCamera RenderJob::camera() const {
    if (!camera_node_) return framing_camera_;
    if (!isometric()) return unwrap(scene().camera(camera_node_));
    IsoCamera camera = unwrap(scene().iso_camera(camera_node_));
    camera.zoom = fixed_zoom_.value_or(camera.zoom);
    return camera;
}

Result<AnyCamera> RenderJob::pose(Seconds time) {
    const auto play_to = [&](Seconds moment) {
        for (const AnimationId animation : playing_) unwrap(loaded.scene.pose(animation, moment));
    };
    return guarded([&] {
        // The camera glides even where poses step.
        const Seconds stepped = stepped_time(settings, time);
        play_to(camera_node_ ? time : stepped);
        const AnyCamera gliding = camera();
        if (camera_node_ && stepped != time) play_to(stepped);
        if (loaded.script) unwrap(loaded.script(loaded.scene, stepped));
        return gliding;
    });
}

Result<> RenderJob::wind_to(int frame, View& view) {
    return guarded([&] {
        if (isometric() || parallel()) return;  // Their frames owe nothing to earlier ones.
        for (int earlier = 0; earlier < frame; ++earlier)
            unwrap(view.skip(scene(), unwrap(pose(time_of(earlier))), time_of(earlier)));
    });
}

}  // namespace tessera
