// A built-in stage is a function object. Its signature is all that it declares, and all that it can reach:
//
//     Quads operator()(const FrameContext&, const Faces&, const Edges&);
//
// A product is any copyable type with a `static constexpr const char* name`. After the context, a parameter is
//     const Product&   which it reads;
//     const Product*   which it reads if an earlier stage made one;
//     Product&         which it changes;
//     Product&&        which it changes for the last time.
// It returns nothing, a product, or a tuple of them. What it keeps between frames is in its own members, to which its
// products may point.
#pragma once

#include <any>
#include <functional>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "shading/frame_context.hpp"
#include "support/failure.hpp"

namespace tessera {

/// What one frame's stages have made so far.
class Products {
public:
    template <class Product>
    [[nodiscard]] const Product* find(const std::string& name = Product::name) const {
        const auto found = by_name_.find(name);
        return found == by_name_.end() ? nullptr : std::any_cast<Product>(&found->second);
    }

    template <class Product>
    Product& get(const std::string& name = Product::name) {
        expect_that(find<Product>(name) != nullptr, "a stage runs only after those that make its inputs");
        return *std::any_cast<Product>(&by_name_.at(name));
    }

    template <class Product>
    void put(Product product, const std::string& name = Product::name) {
        by_name_[name] = std::move(product);
    }

    [[nodiscard]] bool contains(const std::string& name) const { return by_name_.contains(name); }

private:
    std::map<std::string, std::any> by_name_;
};

struct StageInput {
    enum class Use { read, read_if_made, change, finish };

    std::string name;
    Use use = Use::read;
};

/// A stage, with its types reduced to names, so that a list of them can be checked. Copies share what it keeps.
struct StageDefinition {
    std::string name;
    std::vector<StageInput> inputs;
    std::vector<std::string> outputs;
    std::function<void(const FrameContext&, Products&)> run;
};

namespace stage_signature {

template <class Parameter>
using ProductOf = std::remove_cvref_t<std::remove_pointer_t<Parameter>>;

template <class Parameter>
constexpr StageInput::Use use_of() {
    using Use = StageInput::Use;
    static_assert(std::is_pointer_v<Parameter> || std::is_reference_v<Parameter>);
    if (std::is_pointer_v<Parameter>) return Use::read_if_made;
    if (std::is_rvalue_reference_v<Parameter>) return Use::finish;
    return std::is_const_v<std::remove_reference_t<Parameter>> ? Use::read : Use::change;
}

template <class Parameter>
Parameter argument(Products& products) {
    if constexpr (std::is_pointer_v<Parameter>) {
        return products.find<ProductOf<Parameter>>();
    } else {
        return static_cast<Parameter>(products.get<ProductOf<Parameter>>());
    }
}

template <class Returned>
struct Outputs : Outputs<std::tuple<Returned>> {};

template <class... Made>
struct Outputs<std::tuple<Made...>> {
    static std::vector<std::string> names() { return {Made::name...}; }
    static void store(Products& products, std::tuple<Made...> made) {
        (products.put(std::move(std::get<Made>(made))), ...);
    }
};

template <class Returned, class... Parameters>
StageDefinition define(std::string name, std::function<Returned(const FrameContext&, Parameters...)> function) {
    const auto kept = std::make_shared<decltype(function)>(std::move(function));
    StageDefinition definition{std::move(name), {{ProductOf<Parameters>::name, use_of<Parameters>()}...}};
    if constexpr (std::is_void_v<Returned>) {
        definition.run = [kept](const FrameContext& context, Products& products) {
            (*kept)(context, argument<Parameters>(products)...);
        };
    } else {
        definition.outputs = Outputs<Returned>::names();
        definition.run = [kept](const FrameContext& context, Products& products) {
            Outputs<Returned>::store(products, (*kept)(context, argument<Parameters>(products)...));
        };
    }
    return definition;
}

}  // namespace stage_signature

template <class Function>
StageDefinition define_stage(std::string name, Function function) {
    return stage_signature::define(std::move(name), std::function(std::move(function)));
}

}  // namespace tessera
