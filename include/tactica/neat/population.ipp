#pragma once

#include <tactica/neat/population.hpp>

#include <cstddef>
#include <span>

namespace TACTICA_NAMESPACE::neat {

TACTICA_DETAIL_HEAVY Result<Population> Population::create(const Settings& settings,
                                                           std::span<const Genome> ancestors) {
    detail::Validation rules;
    rules.passes(detail::validate(settings))
        .at_most("the number of ancestors", ancestors.size(), static_cast<std::size_t>(settings.population));
    for (std::size_t i = 0; i < ancestors.size() && rules.result(); ++i) {
        const Genes& genes = ancestors[i].genes();
        const auto fit = detail::validate_fit(genes, settings);
        rules.that(fit.has_value(), "ancestor ", i, ": ", fit.error().message)
            .that(!fit || genes.nodes.back().id < 0xffff'ffff, "ancestor ", i, ": a node's id is too high");
    }
    if (!rules.result()) return rules.result().error();
    return Population(detail::first_generation(settings, ancestors));
}

TACTICA_DETAIL_HEAVY Result<Statistics> Population::advance() {
    if (untold_ > 0) return make_error(untold_, " of ", size(), " genomes still need a fitness");
    detail::next_generation(state_);
    begin_generation();
    return state_.history.back();
}

} // namespace TACTICA_NAMESPACE::neat
