#include "examples/support/replay.hpp"

#include "replay_page.hpp"

#include <tactica/core/math.hpp>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <utility>

namespace example {
namespace {

constexpr std::size_t frame_budget = 3'500'000; // bytes
constexpr std::size_t track_budget = 200'000;   // points, of some 10 bytes each

std::string printed(const char* format, auto value) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), format, value);
    return text.data();
}

/// Escapes `<` too, so that no text can close the script element that holds it.
std::string json(const std::string& text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        const bool is_special = code < 0x20 || std::strchr("\"\\<>&", letter) != nullptr;
        quoted += is_special ? printed("\\u%04x", unsigned{code}) : std::string(1, letter);
    }
    return quoted + '"';
}

std::string json(float number) {
    return std::isfinite(number) ? printed("%.7g", static_cast<double>(number)) : "null";
}

std::string json(glm::vec2 point) {
    return '[' + json(point.x) + ',' + json(point.y) + ']';
}

std::string json_list(const std::vector<std::string>& encoded) {
    std::string list = "[";
    for (const std::string& item : encoded) list += (list.size() > 1 ? "," : "") + item;
    return list + ']';
}

template <class T>
std::string json(const std::vector<T>& items) {
    std::vector<std::string> encoded;
    encoded.reserve(items.size());
    for (const T& item : items) encoded.push_back(json(item));
    return json_list(encoded);
}

std::string json_colour(std::uint32_t colour) {
    return printed("\"#%06x\"", static_cast<unsigned>(colour));
}

std::string json_flag(bool flag) {
    return flag ? "true" : "false";
}

std::string degrees(glm::vec2 heading) {
    const float angle = tactica::math::atan2(heading.y, heading.x) * 180 / std::numbers::pi_v<float>;
    return ',' + json(std::round(angle));
}

} // namespace

// Shapes of one kind and pen share an array: ["d", pen, x, y, radius, x, y, radius, ...]. Lengths are whole
// multiples of the resolution, which keeps the file small.
void Drawing::begin_shape(char kind, Pen pen) {
    const std::string run = std::string("[\"") + kind + "\"," + std::to_string(static_cast<int>(pen));
    if (run != run_ || kind == 'p') shapes_ += (shapes_.empty() ? "" : "],") + run;
    run_ = run;
}

void Drawing::add_length(float length) {
    shapes_ += ',' + json(std::round(length / resolution_));
}

void Drawing::add_point(glm::vec3 point) {
    add_length(point.x);
    add_length(point.y);
    if (is_3d_) add_length(point.z);
}

void Drawing::disc(Pen pen, glm::vec3 centre, float radius) {
    begin_shape('d', pen);
    add_point(centre);
    add_length(radius);
}

void Drawing::dart(Pen pen, glm::vec3 centre, float radius, glm::vec3 heading) {
    begin_shape('a', pen);
    add_point(centre);
    add_length(radius);
    shapes_ += degrees({heading.x, heading.y});
    if (is_3d_) shapes_ += degrees({std::hypot(heading.x, heading.y), heading.z});
}

void Drawing::line(Pen pen, glm::vec3 from, glm::vec3 to) {
    begin_shape('l', pen);
    add_point(from);
    add_point(to);
}

void Drawing::path(Pen pen, std::span<const glm::vec3> points) {
    begin_shape('p', pen);
    for (const glm::vec3 point : points) add_point(point);
}

void Drawing::label(Pen pen, glm::vec3 place, const std::string& text) {
    begin_shape('t', pen);
    add_point(place);
    shapes_ += ',' + json(text);
}

void Drawing::disc(Pen pen, glm::vec2 centre, float radius) {
    disc(pen, glm::vec3(centre, 0), radius);
}

void Drawing::unit(Pen pen, glm::vec2 centre, float radius, glm::vec2 facing) {
    begin_shape('u', pen);
    for (const float length : {centre.x, centre.y, radius}) add_length(length);
    shapes_ += degrees(facing);
}

void Drawing::dart(Pen pen, glm::vec2 centre, float radius, glm::vec2 heading) {
    dart(pen, glm::vec3(centre, 0), radius, glm::vec3(heading, 0));
}

void Drawing::line(Pen pen, glm::vec2 from, glm::vec2 to) {
    line(pen, glm::vec3(from, 0), glm::vec3(to, 0));
}

void Drawing::path(Pen pen, std::span<const glm::vec2> points) {
    begin_shape('p', pen);
    for (const glm::vec2 point : points) add_point(glm::vec3(point, 0));
}

void Drawing::box(Pen pen, glm::vec2 low, glm::vec2 high) {
    begin_shape('b', pen);
    for (const float length : {low.x, low.y, high.x, high.y}) add_length(length);
}

void Drawing::label(Pen pen, glm::vec2 place, const std::string& text) {
    label(pen, glm::vec3(place, 0), text);
}

Replay::Replay(Settings settings) : settings_(std::move(settings)), backdrop_(scene_drawing()) {}

Drawing Replay::scene_drawing() const {
    Drawing drawing = drawing_for(settings_.low, settings_.high);
    drawing.is_3d_ = settings_.z_range.has_value();
    return drawing;
}

Drawing Replay::drawing_for(glm::vec2 low, glm::vec2 high) {
    // A power of two, so that the edges of grid cells stay exact.
    Drawing drawing;
    drawing.resolution_ =
        std::exp2(std::ceil(std::log2(std::max({high.x - low.x, high.y - low.y, 1e-3f}))) - 14);
    return drawing;
}

Pen Replay::add(const Style& style) {
    styles_.push_back("{\"name\":" + json(style.name) + ",\"colour\":" + json_colour(style.colour) +
                      ",\"opacity\":" + json(style.opacity) + ",\"filled\":" + json_flag(style.is_filled) +
                      '}');
    return static_cast<Pen>(styles_.size() - 1);
}

Drawing& Replay::frame(float seconds, const std::string& caption) {
    frames_.push_back({"\"time\":" + json(seconds) + ",\"caption\":" + json(caption) + ',', scene_drawing()});
    return frames_.back().drawing;
}

void Replay::follow(glm::vec2 centre, float height) {
    follow(glm::vec3(centre, 0), height);
}

void Replay::follow(glm::vec3 centre, float height) {
    std::vector camera{centre.x, centre.y, height};
    if (settings_.z_range) camera.push_back(centre.z);
    if (!frames_.empty()) frames_.back().fields += "\"camera\":" + json(camera) + ',';
}

void Replay::add(Track track) {
    if (!track.points.empty()) tracks_.push_back(std::move(track));
}

void Replay::note(const std::string& text) {
    notes_.push_back(text);
}

void Replay::add(const Chart& chart) {
    std::vector<std::string> lines;
    lines.reserve(chart.series.size());
    for (const Chart::Series& series : chart.series) {
        lines.push_back("{\"name\":" + json(series.name) + ",\"colour\":" + json_colour(series.colour) +
                        ",\"points\":" + json(series.points) + '}');
    }
    charts_.push_back("{\"title\":" + json(chart.title) + ",\"xLabel\":" + json(chart.x_label) +
                      ",\"yLabel\":" + json(chart.y_label) + ",\"logarithmic\":" +
                      json_flag(chart.is_logarithmic) + ",\"series\":" + json_list(lines) + '}');
}

void Replay::add(const HeatMap& map) {
    heat_maps_.push_back("{\"title\":" + json(map.title) + ",\"rows\":" + json(map.rows) +
                         ",\"columns\":" + json(map.columns) + ",\"values\":" + json(map.values) + '}');
}

Drawing& Replay::diagram(const std::string& title, glm::vec2 low, glm::vec2 high) {
    diagrams_.push_back(
        {"\"title\":" + json(title) + ",\"low\":" + json(low) + ",\"high\":" + json(high) + ',',
         drawing_for(low, high)});
    return diagrams_.back().drawing;
}

std::string Replay::to_json(const Picture& picture) {
    const Drawing& drawing = picture.drawing;
    return '{' + picture.fields + "\"resolution\":" + json(drawing.resolution_) + ",\"shapes\":[" +
           drawing.shapes_ + (drawing.shapes_.empty() ? "]}" : "]]}");
}

// Each point is written as its move from the one before, in whole multiples of the backdrop's resolution.
std::string Replay::tracks_json() const {
    std::size_t count = 0;
    for (const Track& track : tracks_) count += track.points.size();
    const std::size_t stride = count / track_budget + 1;
    std::vector<std::string> tracks;
    tracks.reserve(tracks_.size());
    for (const Track& track : tracks_) {
        std::vector<float> moves;
        glm::vec3 reached(0);
        for (std::size_t i = 0; i < track.points.size() + stride - 1; i += stride) {
            const glm::vec3 point = track.points[std::min(i, track.points.size() - 1)];
            for (int axis = 0; axis < (settings_.z_range ? 3 : 2); ++axis) {
                moves.push_back(std::round(point[axis] / backdrop_.resolution_ - reached[axis]));
                reached[axis] += moves.back();
            }
        }
        tracks.push_back("{\"pen\":" + std::to_string(static_cast<int>(track.pen)) +
                         ",\"radius\":" + json(track.radius / backdrop_.resolution_) +
                         ",\"interval\":" + json(track.interval * static_cast<float>(stride)) +
                         ",\"points\":" + json(moves) + '}');
    }
    return json_list(tracks);
}

std::string Replay::to_json() const {
    std::size_t size = 0;
    for (const Picture& picture : frames_) size += to_json(picture).size();
    const std::size_t stride = size / frame_budget + 1;
    std::vector<std::string> frames;
    for (std::size_t i = 0; i < frames_.size(); ++i) {
        if (i % stride == 0 || i + 1 == frames_.size()) frames.push_back(to_json(frames_[i]));
    }
    std::vector<std::string> diagrams;
    diagrams.reserve(diagrams_.size());
    for (const Picture& picture : diagrams_) diagrams.push_back(to_json(picture));

    return "{\"title\":" + json(settings_.title) + ",\"low\":" + json(settings_.low) +
           ",\"high\":" + json(settings_.high) + ",\"yDown\":" + json_flag(settings_.y_points_down) +
           ",\"zRange\":" + (settings_.z_range ? json(*settings_.z_range) : "null") +
           ",\"tracks\":" + tracks_json() + ",\"notes\":" + json(notes_) +
           ",\"styles\":" + json_list(styles_) + ",\"charts\":" + json_list(charts_) +
           ",\"heatMaps\":" + json_list(heat_maps_) + ",\"diagrams\":" + json_list(diagrams) +
           ",\"backdrop\":" + to_json({"", backdrop_}) + ",\"frames\":" + json_list(frames) + '}';
}

tactica::Result<> Replay::save(const std::string& path) const {
    std::ofstream file(path, std::ios::binary);
    file << replay_html << R"(<script type="application/json" id="data">)" << to_json()
         << "</script>\n<script>\n"
         << replay_js << "</script>\n</html>\n";
    file.close();
    if (!file) return tactica::make_error("cannot write the replay (", std::strerror(errno), "): ", path);
    std::printf("Wrote %s\n", path.c_str());
    return {};
}

} // namespace example
