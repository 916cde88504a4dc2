#pragma once

// Each `fields` lists a struct's saved fields once, in order, for both writing and reading.

#include <tactica/core/detail/archive/bytes.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/formation/detail/company.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

inline constexpr ByteFormat formation_format{"TFRM", 1, "formation"};

/// No length, time or speed that a formation works out is larger, and no square of one overflows.
inline constexpr float saved_limit = 1e17f;

struct CompanyWriter {
    ByteWriter bytes;

    template <class... Values>
    void operator()(const Values&... values) {
        (bytes.write(values), ...);
    }

    void any_size(float value) { bytes.write(value); }
    void direction(glm::vec2 value) { bytes.write(value); }

    template <class Enum>
    void choice(Enum value, Enum /*last*/) {
        bytes.write(value);
    }

    template <class T>
    void maybe(const std::optional<T>& value) {
        (*this)(value.has_value(), value.value_or(T{}));
    }

    template <class T, class Fields>
    void list(const StdVector<T>& items, std::size_t /*most*/, const Fields& fields) {
        bytes.write_count(items.size());
        for (const T& item : items) fields(item);
    }
};

struct CompanyReader {
    ByteReader bytes;

    template <class... Values>
    void operator()(Values&... values) {
        (read(values), ...);
    }

    void any_size(float& value) { value = bytes.read<float>(); }

    void direction(glm::vec2& value) {
        read(value);
        if (std::abs(length_squared(value) - 1) > 0.01f)
            bytes.fail("holds a direction that is not of length 1");
    }

    template <class Enum>
    void choice(Enum& value, Enum last) {
        value = static_cast<Enum>(bytes.read<std::uint8_t>());
        if (value > last) bytes.fail("holds an unknown choice");
    }

    template <class T>
    void maybe(std::optional<T>& value) {
        bool is_set = false;
        T held{};
        (*this)(is_set, held);
        if (is_set) value = held;
    }

    template <class T, class Fields>
    void list(StdVector<T>& items, std::size_t most, const Fields& fields) {
        const std::size_t count = bytes.read_count(8);
        if (count > most) return bytes.fail("holds a list of ", count, " items, where the most is ", most);
        items.resize(count);
        for (T& item : items) fields(item);
    }

private:
    template <class T>
    void read(T& value) {
        value = bytes.read<T>();
        if constexpr (std::is_same_v<T, float> || GlmVector<T>) {
            if (!is_within(glm::vec2(value), saved_limit)) bytes.fail("holds a number out of range");
        }
    }
};

void settings_fields(auto& field, auto& settings) {
    auto& layout = settings.layout;
    field.choice(layout.shape, Shape::custom);
    field(layout.units_per_line, layout.spacing, layout.line_spacing, layout.stagger, layout.leader_offset,
          layout.turns);
    field.list(layout.slots, most_members, [&](auto& slot) {
        field(slot.offset);
        field.any_size(slot.facing.x);
        field.any_size(slot.facing.y);
        field.choice(slot.role, Role::rear);
    });
    field.choice(settings.leader, Leader::most_important);
    field.choice(settings.matching, Matching::exact);
    field(settings.seed, settings.speed_share, settings.catch_up, settings.waits_for_stragglers,
          settings.split_size, settings.patience);
}

void member_fields(auto& field, auto& member) {
    field(member.id);
    field.choice(member.role, Role::rear);
    field.any_size(member.importance);
    field(member.is_new, member.position, member.radius, member.speed, member.slot.offset);
    field.direction(member.slot.facing);
    field.choice(member.slot.role, Role::rear);
    field(member.slot_radius, member.mark, member.along, member.across, member.is_waiting, member.is_released,
          member.place);
    field.choice(member.way, Way::cut_off);
    field(member.detour, member.beyond_detour, member.aside);
    field.choice(member.effort, Effort::given_up);
    field(member.anchor, member.stalled);
}

void track_fields(auto& field, auto& track) {
    field.list(track.stations, most_stations, [&](auto& station) {
        field(station.centre);
        field.direction(station.heading);
        field(station.left, station.right, station.is_split);
    });
    field.list(track.route, 0xffff'ffff, [&](auto& corner) { field(corner); });
    field(track.step, track.next_corner, track.carrot, track.is_finished);
}

void company_fields(auto& field, auto& company) {
    settings_fields(field, company.settings);
    field.list(company.members, most_members, [&](auto& member) { member_fields(field, member); });
    field.maybe(company.figurehead);
    field.maybe(company.leading_unit);
    auto& extent = company.extent;
    field(extent.front, extent.back, extent.left, extent.right, extent.pitch, extent.tight_pitch,
          extent.squeeze);

    field.list(company.orders, most_orders, [&](auto& order) { field(order.goal, order.facing); });
    field(company.planned.goal, company.planned.facing);
    field.choice(company.reach, Reach::complete);
    field(company.needs_plan, company.needs_fresh_start, company.needs_stop, company.needs_dressing,
          company.since_plan, company.since_order, company.since_review, company.reviews);

    field.choice(company.phase, Phase::halting);
    field.choice(company.state, State::blocked);
    field(company.leader);
    field.direction(company.facing);
    field.direction(company.bearing);
    track_fields(field, company.track);
    field(company.along, company.pace, company.bend, company.coasting, company.files);
    field.maybe(company.reform_from);
    field(company.halt, company.least_to_go, company.since_gain);
}

/// What the code relies on between fields.
[[nodiscard]] inline bool is_consistent(const Company& company) {
    const Track& track = company.track;
    const Extent& extent = company.extent;
    StdVector<std::uint64_t> ids;
    ids.reserve(company.members.size());
    for (const Member& member : company.members) {
        const bool is_sized =
            member.radius >= 0 && member.slot_radius >= 0 && member.slot_radius <= size_limit;
        if (!is_sized || member.radius > size_limit || member.speed < 0) return false;
        ids.push_back(member.id);
    }
    std::sort(ids.begin(), ids.end());
    for (const auto& id : {company.figurehead, company.leading_unit}) {
        if (id && !std::binary_search(ids.begin(), ids.end(), *id)) return false;
    }
    for (const Order& order : company.orders) {
        if (!is_within(order.goal, world_limit) || length_squared(order.facing) > 1.01f) return false;
    }
    const bool uses_track = company.phase == Phase::marching || company.files != 0;
    const bool has_track = !track.stations.empty() && track.route.size() >= 2 && track.next_corner >= 1 &&
                           track.next_corner <= track.route.size();
    return std::adjacent_find(ids.begin(), ids.end()) == ids.end() && (has_track || !uses_track) &&
           track.step >= least_spacing / 16 && extent.pitch >= least_spacing / 8 &&
           extent.tight_pitch >= least_spacing / 16 && extent.left >= extent.right &&
           extent.front >= extent.back && company.bend >= 0 && company.pace >= 0 && company.coasting >= 0 &&
           length_squared(company.planned.facing) <= 1.01f &&
           (!company.needs_plan || !company.orders.empty());
}

inline void save_company(const Company& company, StdVector<std::byte>& bytes) {
    CompanyWriter writer{{bytes, formation_format}};
    company_fields(writer, company);
    writer.bytes.finish();
}

[[nodiscard]] inline Result<> load_company(std::span<const std::byte> bytes, Company& company) {
    CompanyReader reader{{bytes, formation_format}};
    company_fields(reader, company);
    if (const Result<> valid = validate(company.settings); !valid) {
        reader.bytes.fail("has bad settings: ", valid.error().message);
    }
    if (const Result<> read = reader.bytes.finish(); !read) return read;
    if (!is_consistent(company)) return make_error("the saved formation contradicts itself");
    return {};
}

} // namespace TACTICA_NAMESPACE::formation::detail
