#include "report/page.h"

#include <fmt/format.h>

#include <sstream>

#include "report/svg/draw.h"
#include "report/svg/text.h"
#include "widrow/data/write.h"

namespace widrow::report {
namespace {

constexpr std::string_view style_sheet = R"(
*{box-sizing:border-box}
body{margin:0 auto;max-width:1168px;padding:28px 24px 48px;background:var(--paper);
color:var(--ink);font:15px/1.5 Helvetica,Arial,sans-serif;overflow-wrap:anywhere}
h1{font-size:26px;line-height:1.25;margin:0}
h2{font-size:19px;margin:40px 0 12px;padding-top:14px;border-top:1px solid var(--faint)}
h3{font-size:16px;margin:24px 0 8px}
h2,h3,h2+p{break-after:avoid}
p,ul{max-width:54em;margin:8px 0}
.aside{max-width:none}
.aside,figcaption span{color:color-mix(in srgb,var(--grey) 70%,var(--ink))}
.verdict{margin:20px 0;padding:6px 20px;border-left:4px solid var(--good);
background:color-mix(in srgb,var(--faint) 40%,var(--paper))}
.verdict p{margin:12px 0;max-width:62em}
.verdict strong{display:block;font-size:18px}
.verdict:has(.warning){border-color:var(--bad)}
.warning strong{color:var(--bad)}
.figures{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(320px,100%),1fr));
gap:26px 20px;margin:14px 0}
figure{margin:0;break-inside:avoid;font-size:13px;line-height:1.4}
@media(min-width:724px),print{.wide{grid-column:span 2}}
svg{display:block;max-width:100%;height:auto}
figcaption{margin:4px 0 0 8px}
button{font:inherit;font-size:12px;padding:0 7px;border:1px solid var(--grey);border-radius:4px;
background:none;color:inherit;cursor:pointer;white-space:nowrap}
button:hover{color:var(--good);border-color:var(--good)}
.download button{font-size:14px;padding:2px 10px;margin-right:6px}
table{border-collapse:collapse;margin:12px 0;font-size:14px;font-variant-numeric:tabular-nums;
border-block:1.5px solid var(--ink)}
th,td{padding:3px 14px;text-align:left;vertical-align:top}
th{border-bottom:1px solid var(--ink);white-space:nowrap}
td:nth-child(2){white-space:nowrap}
tr{break-inside:avoid}
.number{text-align:right;white-space:nowrap}
pre{padding:12px 16px;border:1px solid var(--faint);white-space:pre-wrap;font-size:13px}
@page{margin:14mm}
@media print{body{padding:0;font-size:13px}button,.download{display:none}
.figures{grid-template-columns:1fr 1fr;grid-auto-flow:dense;gap:16px}figure,table{font-size:11px}
svg{max-height:200mm}h2{margin-top:24px}}
)";

// Spreadsheets take a CSV file for UTF-8 only if it has a byte order mark.
constexpr std::string_view script = R"(
document.addEventListener("click", ({target}) => {
  if (!target.dataset.file) return;
  const svg = target.closest("figure")?.querySelector("svg");
  const file = svg
    ? new Blob([new XMLSerializer().serializeToString(svg)], {type: "image/svg+xml"})
    : new Blob(["\uFEFF", target.previousElementSibling.textContent], {type: "text/csv"});
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = target.dataset.file;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
});
)";

/// The page's own colours, and on a dark screen those of its figures too.
std::string color_rules() {
  const auto variables = [](const char* Color::* theme) {
    return fmt::format(":root{{--paper:{};--ink:{};--grey:{};--faint:{};--good:{};--bad:{}}}",
                       paper.*theme, ink.*theme, grey.*theme, faint.*theme, hues[0].*theme,
                       hues[1].*theme);
  };
  std::string dark = ":root{color-scheme:dark}" + variables(&Color::dark);
  std::vector<Color> colors{paper, ink, grey, faint};
  colors.insert(colors.end(), hues.begin(), hues.end());
  for (const Color& color : colors)
    for (const char* property : {"fill", "stroke"})
      dark += fmt::format(R"([{0}="{1}"]{{{0}:{2}}})", property, color.light, color.dark);
  return variables(&Color::light) + "\n@media screen and (prefers-color-scheme:dark){" + dark + '}';
}

/// The letters and digits of a title, as a file's name.
std::string slug(std::string_view title) {
  std::string name;
  for (const char c : title.substr(0, 60)) {
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'))
      name += c;
    else if (c >= 'A' && c <= 'Z')
      name += static_cast<char>(c - 'A' + 'a');
    else if (!name.empty() && name.back() != '-')
      name += '-';
  }
  return name.substr(0, name.find_last_not_of('-') + 1);
}

}  // namespace

Page::Page(const std::string& title, const std::string& subtitle) : title_(title) {
  heading(title, 1);
  element("p", subtitle, R"( class="aside")");
}

void Page::element(std::string_view tag, std::string_view text, std::string_view attributes) {
  body_ += fmt::format("<{0}{1}>{2}</{0}>\n", tag, attributes, escaped(text));
}

void Page::heading(std::string_view text, int level, bool printed) {
  element(fmt::format("h{}", level), text, printed ? "" : R"( class="download")");
}

void Page::paragraph(std::string_view text) {
  if (!text.empty()) element("p", text);
}

void Page::code(std::string_view text) { element("pre", text); }

void Page::findings(const std::vector<Finding>& findings) {
  body_ += R"(<div class="verdict">)";
  for (const Finding& finding : findings) {
    body_ += finding.is_warning ? R"(<p class="warning">)" : "<p>";
    if (!finding.headline.empty()) element("strong", finding.headline);
    body_ += escaped(finding.detail) + "</p>\n";
  }
  body_ += "</div>\n";
}

void Page::list(const std::vector<std::string>& items) {
  if (items.empty()) return;
  body_ += "<ul>";
  for (const std::string& item : items) element("li", item);
  body_ += "</ul>\n";
}

void Page::table(const Grid& grid, std::size_t first_number) {
  body_ += "<table><thead>";
  for (const auto& row : grid) {
    const bool is_head = &row == &grid.front();
    body_ += "<tr>";
    for (std::size_t j = 0; j < row.size(); ++j)
      element(is_head ? "th" : "td", row[j], j >= first_number ? R"( class="number")" : "");
    body_ += is_head ? "</tr></thead>" : "</tr>";
  }
  body_ += "</table>\n";
}

void Page::figures(const std::vector<Figure>& figures) {
  body_ += R"(<div class="figures">)";
  for (const Figure& figure : figures) {
    if (std::holds_alternative<Listing>(figure.content)) continue;
    const Drawing drawing = draw(figure);
    ++figure_count_;
    body_ += fmt::format(
        "<figure{0}>{1}<figcaption><b>{2}. {3}.</b> <span>{4}</span> "
        R"(<button data-file="{2}-{5}.svg" title="Download this figure">SVG</button>)"
        "</figcaption></figure>\n",
        drawing.width > 1.3 * figure_width ? R"( class="wide")" : "",
        svg_element(drawing, figure.title), figure_count_, escaped(figure.title),
        escaped(figure.caption), slug(figure.title));
  }
  body_ += "</div>\n";
}

void Page::download(const std::string& title, std::string_view caption, const Table& table) {
  std::ostringstream csv;
  write_csv(csv, table);
  body_ += fmt::format(R"(<p class="download"><span hidden>{0}</span>)"
                       R"(<button data-file="{1}.csv">{1}.csv</button> {2}</p>)",
                       escaped(csv.str()), slug(title), escaped(caption));
}

std::string Page::finish() const {
  return fmt::format(
      "<!DOCTYPE html>\n"
      R"(<html lang="en"><head><meta charset="utf-8">)"
      R"(<meta name="viewport" content="width=device-width,initial-scale=1">)"
      R"(<meta http-equiv="Content-Security-Policy" )"
      R"(content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">)"
      "\n<title>{}</title>\n<style>{}{}</style></head>\n<body>\n{}<script>{}</script></body></"
      "html>\n",
      escaped(title_), color_rules(), style_sheet, body_, script);
}

}  // namespace widrow::report
