#pragma once

#include <tactica/core/memory.hpp>
#include <tactica/neat/genes.hpp>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>

namespace TACTICA_NAMESPACE::neat::detail {

/// Where a node's gene is in `genes.nodes`, or would be.
[[nodiscard]] inline std::uint32_t node_index(const Genes& genes, std::uint32_t id) noexcept {
    const auto found = std::partition_point(genes.nodes.begin(), genes.nodes.end(),
                                            [&](const NodeGene& node) { return node.id < id; });
    return static_cast<std::uint32_t>(found - genes.nodes.begin());
}

/// Which nodes feed which within one call, by index in `genes.nodes`. Disabled links count, so that enabling
/// one never closes a cycle. Nothing here recurses: a genome may be one long chain.
class Graph {
public:
    explicit Graph(const Genes& genes) : starts_(genes.nodes.size() + 1) {
        const auto is_edge = [&](const LinkGene& link) {
            return !link.is_delayed && !is_input(genes, link.from);
        };
        for (const LinkGene& link : genes.links) {
            if (is_edge(link)) ++starts_[node_index(genes, link.from)];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        targets_.resize(starts_.back());
        for (const LinkGene& link : genes.links) {
            if (is_edge(link)) targets_[--starts_[node_index(genes, link.from)]] = node_index(genes, link.to);
        }
    }

    /// The length of the longest path to each node (Kahn, 1962), or nothing if there is a cycle.
    [[nodiscard]] std::optional<StdVector<std::uint32_t>> depths() const {
        const std::uint32_t count = count_of(starts_) - 1;
        StdVector<std::uint32_t> depth(count);
        StdVector<std::uint32_t> unmet(count);
        StdVector<std::uint32_t> ready;
        ready.reserve(count);
        for (const std::uint32_t target : targets_) ++unmet[target];
        for (std::uint32_t node = 0; node < count; ++node) {
            if (unmet[node] == 0) ready.push_back(node);
        }
        for (std::size_t next = 0; next < ready.size(); ++next) {
            const std::uint32_t node = ready[next];
            for (const std::uint32_t target : targets_of(node)) {
                depth[target] = (std::max)(depth[target], depth[node] + 1);
                if (--unmet[target] == 0) ready.push_back(target);
            }
        }
        if (ready.size() != count) return std::nullopt;
        return depth;
    }

    /// A node reaches itself.
    [[nodiscard]] bool reaches(std::uint32_t start, std::uint32_t goal) const {
        StdVector<bool> is_seen(starts_.size());
        StdVector<std::uint32_t> open{start};
        while (!open.empty()) {
            const std::uint32_t node = open.back();
            open.pop_back();
            if (node == goal) return true;
            for (const std::uint32_t target : targets_of(node)) {
                if (!is_seen[target]) open.push_back(target);
                is_seen[target] = true;
            }
        }
        return false;
    }

private:
    [[nodiscard]] std::span<const std::uint32_t> targets_of(std::uint32_t node) const noexcept {
        return std::span(targets_).subspan(starts_[node], starts_[node + 1] - starts_[node]);
    }

    StdVector<std::uint32_t> starts_;
    StdVector<std::uint32_t> targets_;
};

} // namespace TACTICA_NAMESPACE::neat::detail
