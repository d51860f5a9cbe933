// What every composition uses. One point is one pixel. A part whose words are missing is `none`.

#let poster = json(bytes(sys.inputs.poster))
#let (W, H) = poster.size.map(side => side * 1pt)
#let u = calc.sqrt(poster.size.product()) / 100 * 1pt
#let margin = 5.6 * u
#let colours = poster.colours.pairs().map(((role, hex)) => (role, rgb(hex))).to-dict()
#let photo = poster.photo
#let has(..fields) = fields.pos().any(field => field in poster.words)
#let at(x, y, body) = place(top + left, dx: x, dy: y, body)
#let height-of(body) = measure(body).height

#let sheet(fill, body) = {
  let pictures = for (file, x, y, w, h) in poster.pictures {
    at(x * 1pt, y * 1pt, image(file, width: w * 1pt, height: h * 1pt, fit: "stretch"))
  }
  set page(width: W, height: H, margin: 0pt, fill: fill, foreground: pictures)
  set text(font: (..poster.font, "Noto Sans SC"), overhang: false)
  set block(spacing: 0pt)
  block(width: W, height: H, body)
}

// Words

#let serif = (font: (..poster.font, "Noto Serif SC", "Noto Sans SC"), weight: 700)
#let is-chinese(words) = words.contains(regex("\p{Han}"))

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

#let illegible(field) = [#metadata(field)<illegible>]
#let wordiest = poster.words.keys().sorted(key: field => poster.words.at(field).first().lines.join().len()).last()
#let least-size = (headline: 36pt, price: 38pt, note: 16pt)

// A field as large as fits in `width` and `height`, up to `size`. `stretch` lets short lines grow by that factor
// towards the longest; `paint(line, index, count)` decorates a line without changing its size.
#let fit(field, width, height, size, side: left, gap: 0.3, stretch: 1, paint: (line, ..) => line, ..style) = {
  if not has(field) { return }
  let draw(line, size) = text(..style, size: size, if field == "price" { figures(line) } else { plain(line) })
  let least = least-size.at(field, default: 19pt)
  let tries = poster.words.at(field).map(((lines, merit)) => {
    let boxes = lines.map(line => measure(draw(line, 100pt)))
    let widest = calc.max(1pt, ..boxes.map(it => it.width))
    let scales = boxes.map(it => calc.min(stretch, widest / calc.max(1pt, it.width)))
    let tall = boxes.zip(scales).map(((it, scale)) => it.height * scale).sum() + (lines.len() - 1) * gap * 100pt
    let size = calc.min(size / calc.max(..scales), width / widest * 100pt, height / calc.max(1pt, tall) * 100pt)
    (lines: lines, scales: scales, size: size, rank: (int(size >= least), size.pt() * merit))
  })
  let (lines, scales, size) = tries.sorted(key: it => it.rank).last()
  if size < least { return illegible(field) }
  let drawn = lines.zip(scales).enumerate().map(((index, (line, scale))) => {
    let body = draw(line, size * scale)
    // The spare width keeps rounding from wrapping the line.
    paint(box(width: measure(body).width + 0.1pt, body), index, lines.len())
  })
  box(grid(align: side, row-gutter: gap * size, ..drawn))
}

#let present(parts) = parts.pos().filter(part => part != none)
#let column(gap, side: left, ..parts) = if present(parts) != () {
  box(grid(align: side, row-gutter: gap, ..present(parts)))
}
#let row(gap, side: horizon, ..parts) = if present(parts) != () {
  box(grid(columns: present(parts).len(), align: side, column-gutter: gap, ..present(parts)))
}
// The height that these parts take, each with a gap.
#let taken(gap, ..parts) = present(parts).map(part => height-of(part) + gap).sum(default: 0pt)

// The photo

#let aspect = if photo != none { photo.size.first() / photo.size.last() }
#let cutout = photo != none and photo.cutout
// A cut-out, or a product on one plain colour, can stand in a frame of any shape.
#let any-frame = cutout or photo != none and photo.backdrop != none

#let contain(width, height) = {
  let width = calc.max(1pt, calc.min(width, height * aspect))
  (width, width / aspect)
}
#let frame-size(width, height) = if any-frame { (width, height) } else { contain(width, height) }

// Keeps a place for the whole photo, which is laid on afterwards.
#let picture(width, height, inset: 0pt) = {
  let (w, h) = contain(width - 2 * inset, height - 2 * inset)
  if calc.max(w, h) < 20 * u { illegible(wordiest) }
  box(width: width, height: height, fill: if photo.backdrop != none { rgb(photo.backdrop) }, {
    at((width - w) / 2, (height - h) / 2, context {
      let (x, y) = here().position()
      let pixel(length) = int(calc.round(length.pt()))
      let spot = (x: pixel(x), y: pixel(y), width: pixel(x + w) - pixel(x), height: pixel(y + h) - pixel(y))
      [#metadata(spot)<photo>]
    })
  })
}

// Which arrangement shows this photo largest on this page:
// "side" has all words beside it, "corner" only the price, and "stack" has them above and below.
#let arrangement = if photo == none {
  "type"
} else if W > H {
  if aspect > 2.4 { "stack" } else { "side" }
} else if contain(0.62 * W, 0.68 * H).first() > contain(W, 0.52 * H).first() {
  "corner"
} else {
  "stack"
}
