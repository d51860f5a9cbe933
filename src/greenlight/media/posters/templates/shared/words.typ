// Words, set as large as their room allows. A part whose words are missing is `none`.
#import "page.typ": *

#let has(..fields) = fields.pos().any(field => field in poster.words)
// The lines as the writer broke them.
#let typed(field) = if has(field) { poster.words.at(field).first().lines } else { () }
// The height of a blank line, in ems.
#let blank-line = 0.8
#let height-of(body) = measure(body).height

// The face for the large words: the one in the style, or else the composition's usual one.
#let face(usual) = (
  bold: (weight: 900),
  serif: (font: (..poster.font, ..family("Noto Serif"), ..family("Noto Sans")), weight: 700),
  light: (weight: 400),
).at(if style.type == none { usual } else { style.type })

#let is-chinese(words) = words.contains(regex("\p{Han}"))
#let chinese-headline = is-chinese(typed("headline").join())

// The fonts draw quotes and dashes a full Chinese character wide unless asked for "pwid".
#let plain(line) = if is-chinese(line) {
  show regex("[A-Za-z]’[A-Za-z]"): set text(features: ("pwid",))
  text(lang: "zh", top-edge: 0.84em, bottom-edge: -0.08em, line)
} else {
  text(features: ("pwid",), top-edge: 0.76em, bottom-edge: -0.2em, line)
}

// A price: whole numbers at full size, decimals smaller, signs and words smallest.
#let figures(line) = {
  set text(top-edge: "bounds", bottom-edge: "bounds", features: if is-chinese(line) { () } else { ("pwid",) })
  for part in line.matches(regex("(\d+(?:,\d+)*)(\.\d+)?|([$¥￥£€%])|[^\d$¥￥£€%]+")) {
    let (whole, decimals, sign) = part.captures
    if whole != none {
      text(tracking: -0.015em, whole)
      text(0.62em, decimals)
    } else if sign != none {
      text(0.52em, sign)
    } else {
      text(if not line.contains(regex("\d")) { 0.62em } else if is-chinese(line) { 0.34em } else { 0.4em }, part.text)
    }
  }
}

#let least-size(field) = calc.max(9pt, (headline: 2.9, price: 3, note: 1.3).at(field, default: 1.5) * u)
// Long copy is set smaller, so that it leaves room for the headline and the picture.
#let hush = {
  // The price is left out, so that changing it changes nothing else.
  let others = poster.words.pairs().filter(((field, _)) => field != "price")
  let bytes = others.map(((_, settings)) => settings.first().lines.join().len()).sum()
  calc.clamp(calc.pow(170 / bytes, 0.3), 0.72, 1)
}
// How much larger or smaller than usual a field may be.
#let loudness(field) = if field not in ("headline", "price") { hush } else {
  let alone = if product == none and not scenic { 1.3 } else { 1 }
  alone * if style.emphasis == none { 1 } else if style.emphasis == field { 1.6 } else { 0.72 }
}

// A field as large as fits in `width` and `height`, up to `size`. `stretch` lets short lines grow by that factor
// towards the longest; `paint(line, index, count)` decorates a line without changing its size.
#let fit(field, width, height, size, side: left, gap: 0.3, stretch: 1, paint: (line, ..) => line, ..look) = {
  if not has(field) { return }
  let draw(line, size) = text(..look, size: size, if field == "price" { figures(line) } else { plain(line) })
  let least = least-size(field)
  let size = calc.max(size * loudness(field), least * 1.01)
  if field == "price" { height = calc.max(height, least * 1.1) }
  let tries = poster.words.at(field).map(((lines, merit, spaced)) => {
    let boxes = lines.map(line => measure(draw(line, 100pt)))
    let widest = calc.max(1pt, ..boxes.map(it => it.width))
    let scales = boxes.map(it => calc.min(stretch, widest / calc.max(1pt, it.width)))
    let gaps = range(1, lines.len()).map(index => gap + blank-line * int(index in spaced))
    let tall = boxes.zip(scales).map(((it, scale)) => it.height * scale).sum() + gaps.sum(default: 0) * 100pt
    let size = calc.min(size / calc.max(..scales), width / widest * 100pt, height / calc.max(1pt, tall) * 100pt)
    let spans = width / widest * 100pt >= least
    let rank = (int(size >= least), size.pt() * merit * calc.sqrt(scales.sum() / lines.len()))
    (lines: lines, scales: scales, gaps: gaps, size: size, spans: spans, rank: rank)
  })
  let (lines, scales, gaps, size) = tries.sorted(key: it => it.rank).last()
  // A headline gets the height that the other words leave, so a lack of that is not its own fault.
  let blamed = if field == "headline" and tries.any(it => it.spans) { "" } else { field }
  if size < least { return illegible(blamed, broad: blamed != "" and not tries.first().spans) }
  let drawn = lines.zip(scales).enumerate().map(((index, (line, scale))) => {
    let body = draw(line, size * scale)
    // The spare width keeps rounding from wrapping the line.
    paint(box(width: measure(body).width + 0.1pt, body), index, lines.len())
  })
  marked(field, box(grid(align: side, row-gutter: gaps.map(it => it * size), ..drawn)), size: size)
}

// Paints the last of several lines in the accent.
#let two-tone(ground) = (line, index, count) => {
  text(fill: if index > 0 and index == count - 1 { ground.accent } else { ground.ink }, line)
}

#let present(parts) = parts.pos().filter(part => part != none)
#let column(gap, side: left, ..parts) = if present(parts) != () {
  box(grid(align: side, row-gutter: gap, ..present(parts)))
}
#let row(gap, side: horizon, ..parts) = if present(parts) != () {
  box(grid(columns: present(parts).len(), align: side, column-gutter: gap, ..present(parts)))
}
// One part at each end of a line.
#let ends(width, first, last, side: horizon) = if first != none or last != none {
  box(width: width, grid(columns: (1fr, auto), align: side + left, first, last))
}
// The height that these parts take, each with a gap.
#let taken(gap, ..parts) = present(parts).map(part => height-of(part) + gap).sum(default: 0pt)
// What a part leaves of a width.
#let beside(part, width, gap) = if part == none { width } else { width - measure(part).width - gap }

// The small words, which are alike in every composition. A narrow column gives them more lines, as does a list.
#let small(field, width, size, ..look) = {
  let em = calc.max(size, least-size(field))
  let blanks = if has(field) { poster.words.at(field).first().spaced.len() } else { 0 }
  let as-typed = calc.min((typed(field).len() * 1.45 + blanks * blank-line) * em, calc.max(26 * u, 0.3 * area.h))
  fit(field, width, calc.max(em * if width < 45 * u { 8 } else { 4 }, as-typed), size, gap: 0.45, ..look)
}
#let subline(width, fill, ..look) = small("subline", width, 2.9 * u, fill: fill, ..look)
#let date(width, fill, ..look) = small("date", width, 2.4 * u, fill: fill, tracking: 0.03em, ..look)
#let note(width, fill, ..look) = small("note", width, 2.1 * u, fill: fill, ..look)
#let brand(width, fill, at-most: 2.5 * u, ..look) = {
  small("brand", width, at-most, fill: fill, weight: 700, tracking: 0.1em, ..look)
}
#let signature(width, fill, ..look) = {
  let logo = logo(width * 0.5)
  let both = row(1.8 * u, logo, brand(beside(logo, width, 1.8 * u), fill, ..look))
  if both != none { box(inset: (bottom: 0.8 * u), both) }
}
// The signature and the date at the two ends of a line, on one baseline.
#let masthead(width, signed, dated) = {
  let when = small("date", width * 0.45, 2.5 * u, side: right, weight: 700, tracking: 0.03em, fill: dated)
  // The middle of a Chinese line is higher above its baseline than that of a Latin one.
  let (first, last) = ("brand", "date").map(field => int(is-chinese(typed(field).join(default: ""))))
  let drop = if has("brand") { (first - last) * 0.5 * u * hush } else { 0pt }
  let lowered = if when != none { box(inset: (top: drop, bottom: 0.8 * u), when) }
  ends(width, signature(beside(when, width, 3.6 * u), signed), lowered)
}
