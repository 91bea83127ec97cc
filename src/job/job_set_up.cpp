// Chooses a job's camera, animations, mode and size.
#include <algorithm>
#include <cmath>

#include "job/job_support.hpp"
#include "support/text.hpp"
#include "tessera/limits.hpp"

namespace tessera {
namespace {

using Purpose = JobOptions::Purpose;

constexpr int framed_poses = 24;
constexpr float wide_lens = 1.287f;  // 2 atan(3/4), which takes in twice as many texels.

template <class Item>
Item find_named(const std::vector<Item>& items, const std::string& name, std::string_view kind,
                const std::string& input) {
    std::string names;
    for (const Item& item : items) {
        if (item.name == name) return item;
        names += (names.empty() ? "" : ", ") + item.name;
    }
    fail("{}: there is no {} \"{}\"; it has {}", input, kind, name, names.empty() ? "none" : names);
}

}  // namespace

class JobSetUp {
public:
    JobSetUp(RenderJob& job, const JobOptions& options) : job_(job), options_(options) {}

    void run() {
        for (const double positive : {options_.fps.value_or(1), options_.turntable.value_or(1)}) {
            if (!(positive > 0) || std::isinf(positive)) fail(Code::bad_option, "fps and turntable must be above 0");
        }
        job_.size_ = options_.size.value_or(ViewOptions().size);
        job_.fps_ = options_.fps.value_or(job_.fps_);
        job_.duration_ = job_.loaded.script_period;
        for (const std::string& file : options_.stage_files)
            job_.stages_.push_back(unwrap(load_stage(job_.loaded.files.emplace_back(path_from_utf8(file)))));
        choose_camera();
        choose_animations();
        if (options_.turntable && job_.isometric() && !insists_on_trixels()) job_.settings.mode = Settings::Mode::ortho;
        if (job_.camera_node_ && !options_.voxels) return;

        if (job_.isometric()) {
            for (const AnimationId animation : job_.playing_) unwrap(job_.loaded.scene.pose(animation, Seconds(0)));
            unwrap(job_.scale_to_voxels(options_));
        }
        if (job_.camera_node_) return;
        const auto poses = [&] { return one_pose() || job_.duration_ == Seconds(0) ? 1 : framed_poses; };
        // Where the picture grows to fit, nothing has to be left out of it.
        const bool grows = job_.isometric() && size_follows() && job_.scene().triangle_count() == 0;
        if (!options_.frame_all && !grows) find_subject(poses());
        if (options_.turntable) add_turntable(Seconds(*options_.turntable));
        if (job_.isometric()) frame_isometrically(poses());
        if (!job_.isometric()) frame_freely(poses());
    }

private:
    [[nodiscard]] bool one_pose() const { return options_.purpose == Purpose::still; }
    [[nodiscard]] bool size_follows() const {
        return !options_.size && (one_pose() || options_.purpose == Purpose::clip);
    }
    [[nodiscard]] bool insists_on_trixels() const {
        return job_.named.contains("mode") || options_.zoom || options_.voxels;
    }

    /// One of so many poses, spread evenly through the animation.
    void strike(int pose, int poses) { unwrap(job_.pose(job_.duration_ * pose / std::max(poses - 1, 1))); }

    void find_subject(int poses) {
        Bounds all;
        for (int pose = 0; pose < poses; ++pose) {
            strike(pose, poses);
            const std::optional<Bounds> subject = job_.scene().subject();
            if (!subject) return;
            all.include(*subject);
        }
        for (int corner = 0; corner < 8; ++corner) job_.subject_.push_back(all.corner(corner));
    }

    // The model turns and the camera stays, so the light and the sky stay too.
    void add_turntable(Seconds period) {
        Scene& scene = job_.loaded.scene;
        const std::vector<NodeId> nodes = scene.nodes();
        const glm::vec3 center = job_.subject().center() * glm::vec3(1, 0, 1);
        for (const glm::vec3 corner : one_pose() ? std::vector<glm::vec3>() : std::vector(job_.subject_)) {
            for (int step = 1; step < framed_poses; ++step)
                job_.subject_.push_back(
                    center + camera_rotation(glm::radians(360.0f) * static_cast<float>(step) / framed_poses, 0) *
                                 (corner - center));
        }

        const glm::vec3 axis = center / scene.scale();
        const NodeId table = unwrap(scene.add_node({.transform = {.translation = axis}}));
        const NodeId top = unwrap(scene.add_node({.parent = table, .transform = {.translation = -axis}}));
        for (const NodeId id : nodes) {
            if (!unwrap(scene.node(id)).parent) unwrap(scene.set_parent(id, top));
        }
        Track turn{table, Track::Property::rotation};
        for (int quarter = 0; quarter <= 4; ++quarter) {
            const glm::quat rotation = camera_rotation(glm::radians(90.0f) * static_cast<float>(quarter), 0);
            turn.times.push_back(static_cast<float>(period.count() * quarter / 4));
            turn.values.insert(turn.values.end(), {rotation.x, rotation.y, rotation.z, rotation.w});
        }
        job_.playing_.push_back(unwrap(scene.add_animation({"turntable", {turn}})));
        job_.duration_ = period;
        job_.loops_ = true;
    }

    void choose_camera() {
        if (options_.yaw || options_.pitch || options_.turntable || (!options_.camera && job_.loaded.cameras.empty()))
            return;
        const NamedCamera chosen = options_.camera
                                       ? find_named(job_.loaded.cameras, *options_.camera, "camera", job_.input)
                                       : job_.loaded.cameras[0];
        const Node node = unwrap(job_.scene().node(chosen.node));
        using Mode = Settings::Mode;
        if (job_.isometric() && !node.camera_zoom) return;
        const Mode needed = node.camera_zoom ? Mode::trixel : (node.camera_height ? Mode::ortho : job_.settings.mode);
        if (job_.settings.mode != needed && job_.named.contains("mode")) {
            job_.loaded.warnings.push_back(
                fmt::format("{}: camera \"{}\" is {}, so one that frames the scene stands in for it", job_.input,
                            chosen.name, node.camera_zoom ? "for trixel mode" : "orthographic"));
            return;
        }
        job_.settings.mode = needed;
        job_.camera_node_ = chosen.node;
        job_.fixed_zoom_ = options_.zoom;
    }

    void choose_animations() {
        const std::vector<AnimationInfo> all = job_.scene().animations();
        const auto play = [&](const AnimationInfo& animation) {
            job_.playing_.push_back(animation.id);
            if (animation.duration >= job_.duration_) job_.loops_ = animation.loops;
            job_.duration_ = std::max(job_.duration_, animation.duration);
        };
        for (const std::string& name : options_.animations) play(find_named(all, name, "animation", job_.input));
        if (!options_.animations.empty()) return;
        for (const AnimationInfo& animation : all) {
            const bool asked = job_.loaded.playing.empty() ? job_.playing_.empty()
                                                           : std::ranges::count(job_.loaded.playing, animation.id) > 0;
            if (asked || (job_.camera_node_ && unwrap(job_.scene().moves(animation.id, job_.camera_node_))))
                play(animation);
        }
    }

    // The camera takes in the whole animation, so it is the same whichever frames are asked for.
    template <class AnyFraming>
    AnyFraming take_in_poses(AnyFraming framing, int poses) {
        for (const glm::vec3 point : job_.subject_) framing.include(point);
        for (int pose = 0; pose < poses && job_.subject_.empty(); ++pose) {
            strike(pose, poses);
            framing.include(job_.scene());
        }
        return framing;
    }

    void frame_freely(int poses) {
        FramingOptions framing{.size = job_.size_, .parallel = job_.parallel()};
        // Under the usual lens, voxels this fine would be smaller than texels, and their rows would beat against them.
        const glm::vec3 half = job_.subject().half_size();
        if (!job_.parallel() && job_.scene().voxel_count() > 0 && 2 * std::max({half.x, half.y, half.z}) > usual_voxels)
            framing.fov_y = wide_lens;
        if (options_.yaw) framing.yaw = glm::radians(*options_.yaw);
        if (options_.pitch) framing.pitch = glm::radians(*options_.pitch);
        job_.framing_camera_ = take_in_poses(Framing(framing), poses).camera();
    }

    void frame_isometrically(int poses) {
        const float turns = (options_.yaw.value_or(45) - 45) / 90;
        if (turns != std::round(turns) || options_.pitch.value_or(30) != 30)
            fail(Code::bad_option, "trixel mode has yaws 45, 135, 225 and 315, and pitch 30");
        const IsoFraming framing = take_in_poses(IsoFraming(static_cast<int>(turns) & 3), poses);
        const int scale = job_.settings.trixel.scale;
        const glm::ivec2 room = (size_follows() ? glm::ivec2(limits::image_side) : job_.size_) / scale;
        const double zoom =
            options_.zoom.value_or(size_follows() ? std::min(framing.zoom(room), 1.0) : framing.zoom(room));
        if (size_follows()) job_.size_ = glm::min(framing.size(zoom), 1 << 24) * scale;
        // Any smaller, the model would be a heap of a few cubes, where ortho mode has a sample of it for each pixel.
        constexpr double least_legible_zoom = 1.0 / 8;
        if (zoom < least_legible_zoom && !insists_on_trixels()) job_.settings.mode = Settings::Mode::ortho;
        job_.framing_camera_ = framing.camera(zoom);
    }

    RenderJob& job_;
    const JobOptions& options_;
};

Result<RenderJob> RenderJob::create(Model model, const JobOptions& options) {
    return guarded([&] {
        RenderJob job(std::move(model));
        JobSetUp(job, options).run();
        return job;
    });
}

}  // namespace tessera
