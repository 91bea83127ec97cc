#include <deque>

#include "look/colors.hpp"
#include "sheet/retouch.hpp"
#include "support/failure.hpp"
#include "tessera/limits.hpp"
#include "tessera/palette.hpp"

namespace tessera::sheet {
namespace {

/// All but the frames' images and bones.
Sheet outline(const Subject& subject, const Cameras& cameras, const SheetOptions& options) {
    Sheet sheet{cameras.cell, cameras.pivot, cameras.density, options.tile, cameras.mode};
    sheet.extent = cameras.extent;
    for (std::size_t layer = 0; layer <= options.layers.size(); ++layer) {
        const std::string name = layer > 0 ? options.layers[layer - 1].name : "";
        sheet.variants.push_back({name});
        for (const Companion companion : options.companions) sheet.variants.push_back({name, companion});
    }
    for (const NodeId bone : options.bones) sheet.bones.push_back(unwrap(subject.model.node(bone)).name);

    // The sprites are held in memory.
    const std::size_t sprites = sheet.variants.size() * cameras.sprite_count();
    if (sprites * cameras.cell.x * cameras.cell.y > limits::sheet_pixels)
        fail(Code::limit, "{} sprites of {}x{} are more than the {} pixels that a sheet may have", sprites,
             cameras.cell.x, cameras.cell.y, limits::sheet_pixels);

    std::set<std::string> names;
    for (const Timing& clip : subject.clips) {
        std::string name = clip.name;
        for (int twin = 2; !names.insert(name).second; ++twin) name = fmt::format("{}{}", clip.name, twin);
        const auto start_of = [&](std::size_t frame) {
            return std::llround(1000 * clip.step.count() * static_cast<double>(frame));
        };
        std::vector<Sheet::Frame> frames;
        for (std::size_t frame = 0; frame < clip.times.size(); ++frame)
            frames.push_back({static_cast<int>(std::clamp(start_of(frame + 1) - start_of(frame), 1LL, 65535LL))});
        for (const Direction& direction : cameras.directions) {
            const bool alone = cameras.directions.size() == 1 && !name.empty();
            sheet.tags.push_back(
                {alone ? name : name + (name.empty() ? "" : "_") + direction.name, clip.loops, frames});
        }
    }
    return sheet;
}

/// Keeps the device busy with one sprite while the one before is retouched.
class Studio {
public:
    Studio(const Renderer& renderer, const Subject& subject, const Cameras& cameras, const SheetOptions& options)
        : subject_(subject),
          cameras_(cameras),
          options_(options),
          renderer_(renderer),
          sheet_(outline(subject, cameras, options)) {
        layers_.push_back(nullptr);
        for (const SheetOptions::Layer& layer : options.layers) layers_.push_back(&layer);
    }

    Sheet draw() {
        for (std::size_t clip = 0; clip < subject_.clips.size(); ++clip)
            draw(subject_.clips[clip], clip * cameras_.directions.size());
        finish_until(0);
        if (!shows_anything_)
            fail("every sprite is clear: the model is too small at this scale, wholly see-through, or faces away");
        return std::move(sheet_);
    }

private:
    struct Exposure {
        PendingPicture lit;
        std::vector<bool> ids;  // Of a layer; empty for the body.
        std::map<Companion, PendingImage> others;
    };
    struct Job {
        Sheet::Frame& frame;
        const Direction* direction;
        std::vector<Exposure> layers;
    };

    void draw(const Timing& clip, std::size_t first_tag) {
        Rig rig(subject_, clip, options_.in_place);
        const SheetExtent& extent = cameras_.extent;
        const float reach = std::max({extent.side, extent.up, extent.down, extent.front, extent.back});
        if (clip.animation) rig.keep_room(reach);
        for (std::size_t frame = 0; frame < clip.times.size(); ++frame) {
            rig.pose(clip.times[frame]);
            for (std::size_t tag = first_tag; const Direction& direction : cameras_.directions) {
                Job job{sheet_.tags[tag++].frames[frame], &direction};
                for (const NodeId bone : options_.bones)
                    job.frame.bones.push_back(
                        cameras_.pixel_of(direction, unwrap(rig.scene().world_from_node(rig.copy_of(bone)))[3]));
                for (const SheetOptions::Layer* layer : layers_)
                    job.layers.push_back(expose(rig, layer, direction, clip.times[frame]));
                jobs_.push_back(std::move(job));
                finish_until(1);
            }
        }
    }

    View& view_for(const Direction& direction, std::optional<Companion> companion) {
        const Settings settings = cameras_.settings(direction, companion);
        if (!views_.contains(companion))
            views_.emplace(companion, unwrap(renderer_.create_view({cameras_.cell, settings})));
        unwrap(views_.at(companion).set_settings(settings));
        return views_.at(companion);
    }

    Exposure expose(Rig& rig, const SheetOptions::Layer* layer, const Direction& direction, Seconds time) {
        rig.wear(options_.layers, layer);
        Exposure exposure{
            unwrap(view_for(direction, {})
                       .start_render_with_depth(rig.scene(), cameras_.camera(direction, cameras_.mode), time)),
            layer ? rig.ids_of(*layer) : std::vector<bool>()};
        for (const Companion companion : options_.companions) {
            if (companion == Companion::normal || companion == Companion::depth) continue;
            View& view = view_for(direction, companion);
            if (companion == Companion::shadow) rig.flatten(direction.to_sun);
            exposure.others[companion] =
                unwrap(view.start_render(rig.scene(), cameras_.camera(direction, view.settings().mode), time));
            if (companion == Companion::shadow) rig.flatten({});
        }
        return exposure;
    }

    void develop(const Exposure& exposure, const Direction& direction, std::vector<Image>& images) const {
        Picture picture = unwrap(exposure.lit());
        const bool patterned = options_.settings.palette.dither > 0 && !options_.settings.palette.colors.empty();
        if (cameras_.mode == Settings::Mode::ortho && !patterned) remove_specks(picture);
        extend_surfaces(picture);
        if (!exposure.ids.empty()) keep_only(picture, exposure.ids);
        images.push_back(picture.image);
        for (const Companion companion : options_.companions) {
            switch (companion) {
                case Companion::normal:
                    images.push_back(normal_map(picture, direction, options_.normals_y_down));
                    break;
                case Companion::depth: images.push_back(depth_map(picture, direction, cameras_.extent)); break;
                case Companion::shadow: images.push_back(silhouette(unwrap(exposure.others.at(companion)()))); break;
                default: images.push_back(in_shape_of(unwrap(exposure.others.at(companion)()), picture));
            }
        }
    }

    void finish_until(std::size_t left) {
        for (; jobs_.size() > left; jobs_.pop_front()) {
            Job& job = jobs_.front();
            for (const Exposure& exposure : job.layers) develop(exposure, *job.direction, job.frame.images);
            Rect used;
            for (const Image& image : job.frame.images) used = used.joined(used_area(image));
            shows_anything_ |= !used.empty();
            if (used.empty()) used = {.max = {1, 1}};
            for (Image& image : job.frame.images) image = cropped(image, used);
            job.frame.corner = used.min;

            if (options_.progress && !options_.progress(++done_, static_cast<int>(cameras_.sprite_count())))
                fail(Code::cancelled, "the sheet was cancelled");
        }
    }

    const Subject& subject_;
    const Cameras& cameras_;
    const SheetOptions& options_;
    const Renderer& renderer_;
    Sheet sheet_;
    std::vector<const SheetOptions::Layer*> layers_;  // The body, as none, and then each.
    std::map<std::optional<Companion>, View> views_;
    std::deque<Job> jobs_;
    int done_ = 0;
    bool shows_anything_ = false;
};

void reduce_colors(Sheet& sheet, int count, const Palette& given) {
    if (std::max<std::ptrdiff_t>(count, std::ssize(given)) > static_cast<int>(largest_palette))
        fail("a palette has at most {} colours", largest_palette);
    std::vector<Image*> images;
    for (Sheet::Tag& tag : sheet.tags) {
        for (Sheet::Frame& frame : tag.frames) {
            for (std::size_t index = 0; index < frame.images.size(); ++index) {
                if (sheet.variants[index].companion.value_or(Companion::unlit) == Companion::unlit)
                    images.push_back(&frame.images[index]);
            }
        }
    }
    ColorCensus census;
    for (const Image* image : images) census.add(*image);
    const Palette palette = given.empty() ? census.palette(static_cast<std::size_t>(count)) : given;
    const auto places = census.matches(palette);
    for (Image* image : images) {
        for (Pixel& pixel : image->pixels) {
            if (pixel.a == 255) pixel = palette[places.at(to_hex(pixel))];
        }
    }
}

}  // namespace
}  // namespace tessera::sheet

namespace tessera {

void SheetExtent::include(const SheetExtent& other) {
    for (const auto member : {&SheetExtent::side, &SheetExtent::up, &SheetExtent::down, &SheetExtent::front,
                              &SheetExtent::back, &SheetExtent::footprint})
        this->*member = std::max(this->*member, other.*member);
}

Result<SheetExtent> measure_sheet(const Scene& model, const SheetOptions& options) {
    return guarded([&] { return sheet::Cameras(sheet::Subject(model, options), options).measure(); });
}

Result<Sheet> outline_sheet(const Scene& model, const SheetOptions& options) {
    return guarded([&] {
        const sheet::Subject subject(model, options);
        return sheet::outline(subject, sheet::Cameras(subject, options).fit(), options);
    });
}

Result<Sheet> draw_sheet(const Renderer& renderer, const Scene& model, const SheetOptions& options) {
    return guarded([&] {
        const sheet::Subject subject(model, options);
        const sheet::Cameras cameras = sheet::Cameras(subject, options).fit();
        Sheet drawn = sheet::Studio(renderer, subject, cameras, options).draw();
        if (options.colors > 0 || !options.palette.empty())
            sheet::reduce_colors(drawn, options.colors, options.palette);
        return drawn;
    });
}

}  // namespace tessera
