#pragma once

#include <tactica/core/detail/columns/strided_copy.hpp>
#include <tactica/core/detail/columns/view_sources.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <iterator>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace TACTICA_NAMESPACE {
namespace detail {

/// A container that outlives the expression, or a span: something that a view may point into.
template <class Range>
concept LastingArray =
    requires(Range&& range) { std::span(range); } &&
    (std::is_lvalue_reference_v<Range> ||
     std::is_same_v<std::remove_const_t<Range>, decltype(std::span(std::declval<Range&>()))>);

template <class Range>
using ItemOf = std::remove_pointer_t<decltype(std::data(std::declval<Range&>()))>;

// Fractions never pass for ids, counts or flags.
template <class From, class To>
concept Readable =
    axis_count<From> == axis_count<To> &&
    (std::is_floating_point_v<ComponentOf<To>> || !std::is_floating_point_v<ComponentOf<From>>) &&
    requires(ComponentOf<From> from) { static_cast<ComponentOf<To>>(from); };

// Whole numbers would lose the fraction of every write. Fixed-point data converts in `get` and `set`.
template <class Stored, class Value>
concept Holds = Settable<Stored> && (std::is_floating_point_v<ComponentOf<Stored>> ||
                                     !std::is_floating_point_v<ComponentOf<Value>>);

/// Something given for the vector `Value` that is neither a number nor a vector that views know.
template <class Stored, class Value>
concept UnknownVector = axis_count<Value> != 1 && axis_count<Stored> == 1 &&
                        (std::is_class_v<Stored> || std::is_union_v<Stored> || std::is_array_v<Stored> ||
                         std::is_pointer_v<Stored>) &&
                        !std::is_constructible_v<double, Stored>;

/// One array of numbers for each axis of `T`; a scalar has one axis.
template <class T>
using Columns = std::array<ComponentOf<T>*, axis_count<T>>;
template <class T>
using ConstColumns = std::array<const ComponentOf<T>*, axis_count<T>>;

template <class Source, class Value>
concept IsStrided =
    PlainNumber<ComponentOf<ElementOf<Source>>> && PlainNumber<ComponentOf<Value>> &&
    ReadInPlace<WholeElementOf<Source>> && requires(const Source& source) { detail::strided_of(source); };

struct ViewAccess;
class Validation;

} // namespace detail

TACTICA_DETAIL_BEGIN_PADDED
/// One field of every entity, where the engine keeps it. `View<const T>` reads and `View<T>` also writes;
/// both convert between the engine's number and vector types and `T`. Make one with `view`.
/// It owns nothing, and the library uses it only on the calling thread.
template <class T>
class View {
    using Value = std::remove_const_t<T>;

public:
    /// Not given, which leaves an optional field at its default.
    View() noexcept = default;

    /// What `view`, `on_xz` or `on_xy` returned.
    template <detail::ViewSource Source>
        requires(detail::Readable<detail::ElementOf<Source>, Value> &&
                 (std::is_const_v<T> ||
                  (Source::is_writable && detail::Holds<detail::WholeElementOf<Source>, Value>)))
    View(const Source& source) noexcept {
        hold(source);
    }

    /// A whole array, vector or span.
    template <detail::LastingArray Range>
        requires(detail::Readable<std::remove_const_t<detail::ItemOf<Range>>, Value> &&
                 (std::is_const_v<T> ||
                  (!std::is_const_v<detail::ItemOf<Range>> && detail::Holds<detail::ItemOf<Range>, Value>)))
    View(Range&& range) noexcept { // NOLINT(bugprone-forwarding-reference-overload): constrained
        hold(detail::ArraySource<detail::ItemOf<Range>, detail::WholeItem>{
            std::data(range), std::size(range), {}});
    }

    /// Only explains why a view of an unknown vector type does not compile.
    template <detail::ViewSource Source>
        requires detail::UnknownVector<detail::ElementOf<Source>, Value>
    View(const Source& /*source*/) noexcept {
        static_assert(!detail::UnknownVector<detail::ElementOf<Source>, Value>,
                      "views do not know this vector type: specialise tactica::VectorTraits for it");
    }

    /// Only explains why an array of an unknown vector type does not compile.
    template <detail::LastingArray Range>
        requires detail::UnknownVector<std::remove_const_t<detail::ItemOf<Range>>, Value>
    View(Range&& /*range*/) noexcept // NOLINT(bugprone-forwarding-reference-overload): constrained
        : View(detail::ArraySource<detail::ItemOf<Range>, detail::WholeItem>{}) {}

    /// The same value for every entity, as in `.radii = 0.5f`.
    View(const Value& value) noexcept
        requires std::is_const_v<T>
        : is_uniform_(true) {
        // As plain numbers, since GLM's own vectors may be over-aligned.
        static_assert(sizeof(Number) * axes <= capacity && sizeof(Number) <= 32 &&
                      std::is_trivially_copyable_v<Number>);
        auto* const numbers = ::new (static_cast<void*>(source_.data())) std::array<Number, axes>;
        detail::for_each_axis<axes>([&](auto axis) { (*numbers)[axis] = detail::component<axis()>(value); });
        read_ = &CopyOf<Number>::repeat;
    }

    /// A bare pointer has no length, and would pass for one shared `true`. Use a span.
    template <class Pointer>
        requires std::is_pointer_v<Pointer>
    View(const Pointer& pointer) = delete;

    /// Reads what a writable view reaches.
    template <class Writable>
        requires(std::is_const_v<T> && std::is_same_v<Writable, Value>)
    View(const View<Writable>& other) noexcept
        : source_(other.source_), size_(other.size_), read_(other.read_), is_strided_(other.is_strided_),
          is_ragged_(other.is_ragged_) {}

    /// 0 if it is uniform or not given.
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    /// False for a view that was left at its default.
    [[nodiscard]] bool is_given() const noexcept { return read_ != nullptr; }
    /// Whether it is one value for every entity.
    [[nodiscard]] bool is_uniform() const noexcept { return is_uniform_; }

    /// One element. The index must be below `size()`, unless the view is uniform.
    [[nodiscard]] Value get(std::size_t index) const {
        TACTICA_ASSERT(is_uniform_ || index < size_);
        Value value{};
        read_(source_.data(), index, 1, axes_of(value));
        return value;
    }

    /// Writes one element into the engine's data. The index must be below `size()`.
    void set(std::size_t index, const Value& value) const
        requires(!std::is_const_v<T>)
    {
        TACTICA_ASSERT(index < size_);
        write_(source_.data(), index, 1, axes_of(value));
    }

private:
    template <class>
    friend class View;
    friend struct detail::ViewAccess;
    friend class detail::Validation;

    static constexpr std::size_t axes = detail::axis_count<Value>;
    static constexpr std::size_t capacity = 96;

    using Number = detail::ComponentOf<Value>;
    /// Copies elements [first, first + count) of what `source_` holds to or from one column per axis.
    using Copy = void(const void* source, std::size_t first, std::size_t count, const detail::AxisPointers&);
    template <class Stored>
    using CopyOf =
        detail::StridedCopy<detail::CopiedAs<Stored, Number>, detail::CopiedAs<Number, Stored>, axes>;

    [[nodiscard]] static detail::AxisPointers axes_of(const Value& value) noexcept {
        return detail::strided_from(value, 0).first;
    }

    template <class Source>
    void hold(const Source& source) noexcept {
        size_ = source.count;
        is_ragged_ = detail::has_ragged_axes(source);
        if constexpr (!detail::IsStrided<Source, Value>) {
            hold_for_calls(source);
        } else if constexpr (detail::PlainAxes<detail::WholeElementOf<Source>>) {
            hold_strided(source);
        } else {
            detail::holds_own_axes(detail::whole_of(source)) ? hold_strided(source) : hold_for_calls(source);
        }
    }

    /// A vector that must be written through its setters keeps its source behind the layout.
    template <class Source>
    void hold_strided(const Source& source) noexcept {
        using Stored = detail::ComponentOf<detail::ElementOf<Source>>;
        ::new (static_cast<void*>(source_.data())) detail::Strided(detail::strided_of(source));
        is_strided_ = true;
        read_ = &CopyOf<Stored>::read;
        if constexpr (std::is_const_v<T>) {
            return;
        } else if constexpr (detail::WrittenInPlace<detail::WholeElementOf<Source>>) {
            write_ = &CopyOf<Stored>::write;
        } else {
            keep<sizeof(detail::Strided)>(source);
        }
    }

    template <class Source>
    void hold_for_calls(const Source& source) noexcept {
        keep<0>(source);
        read_ = &read<Source>;
    }

    /// Copies the source to `Offset` bytes into `source_`, and writes through it.
    template <std::size_t Offset, class Source>
    void keep(const Source& source) noexcept {
        static_assert(Offset + sizeof(Source) <= capacity && alignof(Source) <= alignof(double) &&
                          std::is_trivially_copy_constructible_v<Source> &&
                          std::is_trivially_destructible_v<Source>,
                      "a view's callables are copied into it: capture a few things, by reference");
        ::new (static_cast<void*>(source_.data() + Offset)) Source(source);
        if constexpr (!std::is_const_v<T>) write_ = &write<Source, Offset>;
    }

    template <class Source>
    static void read(const void* held, std::size_t first, std::size_t count, const detail::AxisPointers& to) {
        // Local copies tell the compiler that the stores below change neither.
        const Source source = *static_cast<const Source*>(held);
        const detail::AxisPointers columns = to;
        for (std::size_t i = 0; i < count; ++i) {
            const auto& element = source.get(first + i);
            detail::for_each_axis<axes>([&](auto axis) {
                static_cast<Number*>(columns[axis])[i] =
                    static_cast<Number>(detail::component<axis()>(element));
            });
        }
    }

    template <class Source, std::size_t Offset>
    static void write(const void* held, std::size_t first, std::size_t count,
                      const detail::AxisPointers& from) {
        const void* const kept = static_cast<const unsigned char*>(held) + Offset;
        const Source source = *static_cast<const Source*>(kept);
        const detail::AxisPointers columns = from;
        using Stored = detail::ComponentOf<detail::ElementOf<Source>>;
        for (std::size_t i = 0; i < count; ++i) {
            // Every axis is read before any is stored, so that neighbouring stores can merge.
            std::array<Stored, axes> value{};
            detail::for_each_axis<axes>([&](auto axis) {
                value[axis] = static_cast<Stored>(static_cast<const Number*>(columns[axis])[i]);
            });
            source.update(first + i, [&](auto& element) {
                detail::for_each_axis<axes>(
                    [&](auto axis) { detail::set_component<axis()>(element, value[axis]); });
            });
        }
    }

    alignas(double) std::array<unsigned char, capacity> source_{};
    std::size_t size_ = 0;
    Copy* read_ = nullptr;
    Copy* write_ = nullptr;
    /// Whether `source_` holds a Strided.
    bool is_strided_ = false;
    bool is_uniform_ = false;
    /// Whether it was made of one array per axis whose lengths differ. Calls refuse such a view.
    bool is_ragged_ = false;
};
TACTICA_DETAIL_END_PADDED

/// Each element of an array, vector or span.
template <detail::LastingArray Range>
[[nodiscard]] auto view(Range&& range) noexcept {
    return detail::ArraySource<detail::ItemOf<Range>, detail::WholeItem>{
        std::data(range), std::size(range), {}};
}

/// A member of each struct, or of each struct pointed to: `view(ships, &Ship::position)`. A getter or a
/// callable may stand for the member; if it returns a reference, the view can be written.
template <detail::LastingArray Range, class Member>
    requires(std::is_member_object_pointer_v<Member> ||
             std::is_invocable_v<const Member&, detail::ItemOf<Range>&>)
[[nodiscard]] auto view(Range&& range, Member member) noexcept {
    return detail::ArraySource<detail::ItemOf<Range>, Member>{std::data(range), std::size(range), member};
}

/// What a getter and a setter of each struct reach: `view(bodies, &Body::velocity, &Body::set_velocity)`.
/// Callables `get(item)` and `set(item, value)` may stand for them.
template <detail::LastingArray Range, std::invocable<detail::ItemOf<Range>&> Get, class Set>
    requires std::invocable<const Set&, detail::ItemOf<Range>&,
                            std::decay_t<std::invoke_result_t<Get, detail::ItemOf<Range>&>>&>
[[nodiscard]] auto view(Range&& range, Get get, Set set) noexcept {
    return detail::AccessorSource<detail::ItemOf<Range>, Get, Set>{std::data(range), std::size(range), get,
                                                                   set};
}

/// Vectors kept as one array per axis. The arrays must be equally long.
template <detail::LastingArray Range, std::same_as<Range>... Others>
    requires(sizeof...(Others) == 1 || sizeof...(Others) == 2)
[[nodiscard]] auto view(Range&& xs, Others&&... others) noexcept {
    std::size_t count = std::size(xs);
    ((count = std::size(others) < count ? std::size(others) : count), ...);
    const std::array<detail::ItemOf<Range>*, 2> rest{std::data(others)...};
    return detail::AxisArraysSource<detail::ItemOf<Range>, 1 + sizeof...(Others)>{
        std::data(xs), rest[0], rest[1], count, ((std::size(others) != std::size(xs)) || ...)};
}

/// `count` elements reached by `get(index)`. It can be written if `set(index, value)` is given, or if `get`
/// returns a reference.
template <std::invocable<std::size_t> Get, class Set = detail::NoSetter>
[[nodiscard]] auto view(std::size_t count, Get get, Set set = {}) noexcept {
    return detail::CallableSource<Get, Set>{count, get, set};
}

/// The x and z of a view of 3D vectors as ground coordinates; y is left alone.
template <detail::ViewSource Source>
[[nodiscard]] auto on_xz(const Source& source) noexcept {
    return detail::GroundSource<Source, 2>{source};
}

/// The x and y of a view of 3D vectors as ground coordinates; z is left alone.
template <detail::ViewSource Source>
[[nodiscard]] auto on_xy(const Source& source) noexcept {
    return detail::GroundSource<Source, 1>{source};
}

} // namespace TACTICA_NAMESPACE
