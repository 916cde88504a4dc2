#pragma once

#include <tactica/core/result.hpp>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace example {

/// 0xRRGGBB. These tell apart on the page's dark ground, for colour-blind eyes too.
namespace colour {
inline constexpr std::uint32_t blue = 0x5cb3ff, orange = 0xff9f45, green = 0x4fd1a1, yellow = 0xf2dd5c,
                               pink = 0xe88ac2, red = 0xff6358, white = 0xe8edf2, grey = 0x7d8896,
                               slate = 0x3a4350;
} // namespace colour

struct Style {
    /// Its entry in the legend; none if empty.
    std::string name{};
    std::uint32_t colour = colour::white;
    float opacity = 1;
    /// Whether discs and boxes are filled or only outlined.
    bool is_filled = true;
};

/// A style added to a Replay.
enum class Pen : int {};

/// A line plot under the replay.
struct Chart {
    struct Series {
        std::string name{};
        std::uint32_t colour = colour::blue;
        std::vector<glm::vec2> points{};
    };

    std::string title{};
    std::string x_label{};
    std::string y_label{};
    /// Points at or below 0 are then left out.
    bool is_logarithmic = false;
    std::vector<Series> series{};
};

/// A table of shares from 0 to 1, coloured by value.
struct HeatMap {
    std::string title{};
    std::vector<std::string> rows{};
    std::vector<std::string> columns{};
    /// By rows.
    std::vector<float> values{};
};

/// A disc or a ball that moves all through the replay. It takes less room than a shape in every frame.
struct Track {
    Pen pen{};
    float radius = 1;
    /// Seconds from one point to the next, from time 0. It goes straight between them, and stays at the last.
    float interval = 1;
    std::vector<glm::vec3> points{};
};

/// Shapes in world coordinates, drawn in the order given. A 3D replay draws them from far to near instead,
/// and leaves out units and boxes.
class Drawing {
public:
    void disc(Pen pen, glm::vec2 centre, float radius);
    /// A disc with a mark where it faces.
    void unit(Pen pen, glm::vec2 centre, float radius, glm::vec2 facing);
    /// An arrowhead; `heading` may have any length.
    void dart(Pen pen, glm::vec2 centre, float radius, glm::vec2 heading);
    void line(Pen pen, glm::vec2 from, glm::vec2 to);
    void path(Pen pen, std::span<const glm::vec2> points);
    void box(Pen pen, glm::vec2 low, glm::vec2 high);
    /// Centred on `place`, and the same size on screen at any zoom.
    void label(Pen pen, glm::vec2 place, const std::string& text);

    /// In a 3D replay a disc is a ball, and a dart a cone. A flat one drops z.
    void disc(Pen pen, glm::vec3 centre, float radius);
    void dart(Pen pen, glm::vec3 centre, float radius, glm::vec3 heading);
    void line(Pen pen, glm::vec3 from, glm::vec3 to);
    void path(Pen pen, std::span<const glm::vec3> points);
    void label(Pen pen, glm::vec3 place, const std::string& text);

private:
    friend class Replay;

    void begin_shape(char kind, Pen pen);
    void add_length(float length);
    void add_point(glm::vec3 point);

    bool is_3d_ = false;
    float resolution_ = 0.01f;
    std::string run_;    ///< The kind and pen of the last shapes, which the next one may join.
    std::string shapes_; ///< JSON, less its last bracket.
};

/// Records a run as one HTML file that needs no network. All text stays text in it.
class Replay {
public:
    struct Settings {
        std::string title{};
        /// The corners of the world.
        glm::vec2 low = glm::vec2(0);
        glm::vec2 high = glm::vec2(100);
        /// As on a map whose first row is the top.
        bool y_points_down = false;
        /// The least and the greatest z. Giving them makes the replay 3D, with y up, and a drag turns it.
        std::optional<glm::vec2> z_range{};
    };

    explicit Replay(Settings settings);

    [[nodiscard]] Pen add(const Style& style);

    /// Drawn under every frame.
    [[nodiscard]] Drawing& backdrop() { return backdrop_; }

    /// Starts the frame shown from `seconds` on; the reference holds until the next one. About 15 a second
    /// look smooth. If the file would pass a few megabytes, frames are thinned evenly.
    Drawing& frame(float seconds, const std::string& caption = "");

    /// Makes the camera show `height` world units around `centre` in the current frame. The viewer can
    /// switch to the whole world.
    void follow(glm::vec2 centre, float height);
    void follow(glm::vec3 centre, float height);

    /// Drawn over the backdrop. If the tracks together would pass a few megabytes, they are thinned evenly.
    void add(Track track);

    /// A paragraph above the replay.
    void note(const std::string& text);
    void add(const Chart& chart);
    void add(const HeatMap& map);
    /// A still picture under the replay, with y up. The reference holds until the next one.
    Drawing& diagram(const std::string& title, glm::vec2 low, glm::vec2 high);

    /// Writes the file and prints its path.
    [[nodiscard]] tactica::Result<> save(const std::string& path) const;

private:
    struct Picture {
        std::string fields; ///< JSON members, each with a comma after it.
        Drawing drawing;
    };

    [[nodiscard]] static Drawing drawing_for(glm::vec2 low, glm::vec2 high);
    [[nodiscard]] Drawing scene_drawing() const;
    [[nodiscard]] std::string tracks_json() const;
    [[nodiscard]] static std::string to_json(const Picture& picture);
    [[nodiscard]] std::string to_json() const;

    Settings settings_;
    Drawing backdrop_;
    std::vector<Picture> frames_;
    std::vector<Track> tracks_;
    std::vector<Picture> diagrams_;
    std::vector<std::string> styles_;
    std::vector<std::string> notes_;
    std::vector<std::string> charts_;
    std::vector<std::string> heat_maps_;
};

} // namespace example
