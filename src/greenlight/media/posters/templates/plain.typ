// A catalogue page: flat paper, the product as large as it goes, and quiet words that keep their places in a series.
#import "shared/plan.typ": *
#let display = face("bold")

#let items = poster.menu
#let listed = items != ()
// Words with neither a picture nor a list are a sign, to be read from afar.
#let sign = bare and not listed

// Rows of the list at one size, with `leading` between them.
#let rows(items, size, leading, width) = box(width: width, text(size: size, fill: blank.ink, grid(
  columns: if width == auto { auto } else { 1fr },
  align: left,
  row-gutter: items.slice(1).map(item => leading + blank-line * size * int(item.spaced)),
  ..items.map(((name, price, heading)) => {
    let named = if heading { text(1.25em, ..display, fill: blank.accent, plain(name)) } else { plain(name) }
    let stroke = if heading { 0.04em + blank.accent } else if price != "" {
      (paint: blank.ink.transparentize(55%), thickness: 0.07em, cap: "round", dash: (0pt, 0.3em))
    }
    let lead = if width == auto { h(1.5em) } else if stroke != none {
      pad(x: 0.4em, bottom: 0.2em, right: if heading { 0pt } else { 0.4em }, line(length: 100%, stroke: stroke))
    }
    grid(
      columns: (auto, if width == auto { 1.5em } else { 1fr }, auto),
      align: if heading { horizon } else { bottom },
      named, lead, text(weight: 700, fill: blank.accent, plain(price)),
    )
  }),
)))

// The list in two halves, parted between sections if it has any.
#let halves = if items.len() > 5 {
  let cost(at) = calc.abs(at - items.len() / 2) + int(not items.at(at).spaced) * items.len() / 4
  let at = range(1, items.len()).filter(at => not items.at(at - 1).heading).sorted(key: cost).first(default: 1)
  (items.slice(0, at), items.slice(at))
}

#let listing(width, height) = if listed {
  let tried(parts) = {
    let width = (width - 2 * gap * (parts.len() - 1)) / parts.len()
    // So small that no line wraps while it is measured.
    let tight = parts.map(part => measure(rows(part, 1pt, 0.5pt, auto)))
    let (w, h) = ("width", "height").map(side => calc.max(..tight.map(it => it.at(side).pt())))
    let size = calc.min(if bare { 4.2 } else { 3.4 } * u, width / w * 0.99, height / h)
    let spare = parts.zip(tight).map(((part, it)) => (height - it.height.pt() * size) / calc.max(1, part.len() - 1))
    (parts: parts, width: width, size: size, leading: 0.5 * size + calc.min(0.7 * size, ..spare))
  }
  let best = tried((items,))
  if bare and halves != none and tried(halves).size > best.size * if wide { 1 } else { 1.3 } { best = tried(halves) }
  let (parts, size, leading) = best
  if size < least-size("subline") { return fit("subline", width, height, 3 * u, gap: 0.45, fill: blank.ink) }
  marked("subline", row(2 * gap, side: top, ..parts.map(part => rows(part, size, leading, best.width))), size: size)
}
// Under a list it holds the hours or the phone number, which matter as much as the items.
#let footer(width) = if listed and has("note") {
  box(inset: (top: 1.5 * u), small("note", width, if bare { 2.8 } else { 2.3 } * u / hush, fill: blank.ink))
} else { note(width, blank.ink) }

#let headline-size = if bare { 9 } else if listed { 6.4 } else { 4.6 } * u
#let head(width, height) = column(
  1.6 * u,
  fit("headline", width, height, headline-size, gap: 0.25, ..display, fill: blank.accent),
  if not listed { small("subline", width, 2.5 * u, fill: blank.ink) },
)
#let deal(width, side) = column(
  1.4 * u,
  side: side,
  small("offer", width, 2.6 * u, side: side, weight: 700, fill: blank.ink),
  date(width, blank.ink, side: side),
  fit("price", width, 14 * u, 7 * u, side: side, ..display, fill: blank.accent),
)

#let picture(z) = {
  backdrop(blank.fill, window: z)
  if scenic { show-product(stand(shrunk(z, calc.min(z.w, z.h) * 0.08)), mount: mount) } else { show-product(spot(z)) }
}

// The words in one column, with the picture, if there is one, at their side.
#let columned(side) = {
  let w = if bare { 0pt } else { area.w * (shares.picture + if listed { -0.08 } else { 0.06 }) }
  let width = if bare { area.w } else { area.w - w - gap }
  let (x, words-x) = if side == "left" { (area.x, area.x + area.w - width) } else { (area.x + area.w - w, area.x) }
  let above = signature(width, blank.ink)
  let below = column(2 * u, deal(width, left), footer(width))
  let z = shrunk(zone(words-x, area.y, width, area.h), 0pt, top: taken(gap, above), bottom: taken(gap, below))
  let heading = within(head, width, z.h * if listed { calc.min(0.22, 2.4 / items.len()) } else { 0.6 }, z.h)
  picture(zone(x, area.y, w, area.h))
  at(z.x, area.y, above)
  put(cell(z, column(1.5 * gap, heading, listing(width, z.h - taken(1.5 * gap, heading)))), left)
  at(z.x, area.y + area.h - tall(below), below)
}

// The words in bands above and below the picture.
#let banded(side) = {
  let signed = signature(area.w, blank.ink)
  let dealt = deal(area.w * 0.34, right)
  let heading = head(area.w * if dealt == none { 1 } else { 0.62 }, area.h * if listed { 0.15 } else { 0.25 })
  let title = ends(area.w, heading, dealt, side: bottom)
  // Room for a second line is kept, so that a longer name does not move the product.
  let kept = (headline: 20, price: 18, product: 7).at(emphasis, default: 11) * u
  let spare = if listed { 0pt } else { calc.max(0pt, kept + int(has("subline")) * 4 * u - tall(title)) }
  let noted = footer(area.w)
  let rest = column(gap, listing(area.w, (area.h - taken(gap, signed, title, noted)) * 0.56), noted)
  let (above, below) = if side == "bottom" { ((title, rest), ()) } else if listed and side == none {
    ((title,), (rest,))
  } else { ((), (title, rest)) }
  let z = shrunk(area, 0pt, top: taken(gap, signed, ..above), bottom: taken(gap, ..below))
  z = if side == "bottom" { shrunk(z, 0pt, top: spare) } else { shrunk(z, 0pt, bottom: spare) }
  // A slim product rises past the logo.
  let raised = shrunk(z, 0pt, top: area.y - z.y)
  let passes = above == () and not scenic and spot(raised).x > area.x + measure(signed).width + u
  picture(if passes { raised } else { z })
  at(area.x, area.y, column(gap, signed, ..above))
  at(area.x, area.y + area.h - tall(column(gap, ..below)), column(gap, ..below))
}

#let centred() = {
  // The more small lines there are, the smaller they are, so that the headline still leads.
  let lines = ("subline", "offer", "date", "brand", "note").map(field => typed(field).len()).sum()
  let em = calc.clamp(4.8 - 0.35 * lines, 2.6, 4.2) * u
  let head(width, height) = column(
    3.2 * u,
    side: center,
    fit("headline", width, height, 20 * u, side: center, gap: 0.2, ..display, fill: blank.accent),
    small("subline", width, em, side: center, fill: blank.ink),
  )
  let deal(width, height) = {
    let price(width) = fit("price", width, height * hush, 20 * u, side: center, ..display, fill: blank.accent)
    let terms(width, side) = column(
      0.5 * em,
      side: side,
      small("offer", width, 1.1 * em, side: side, weight: 700, fill: blank.ink),
      small("date", width, 0.9 * em, side: side, fill: blank.ink),
    )
    if wide and has("price") and has("offer", "date") {
      row(gap, price(width / 2), terms(width / 2 - gap, left))
    } else { column(3 * u, side: center, price(width), terms(width, center)) }
  }
  let above = signature(area.w, blank.ink, side: center, at-most: 0.9 * em)
  let below = small("note", area.w, 0.75 * em, side: center, fill: blank.ink)
  let z = shrunk(area, 0pt, top: taken(gap, above), bottom: taken(gap, below))
  let parts = words-in(z, head, deal, 1.9, false)
  backdrop(blank.fill)
  place(top + center, dy: area.y, above)
  place(top + center, dy: area.y + area.h - tall(below), below)
  put(parts.head, center)
  put(parts.deal, center)
}

#show: sheet
#context {
  let side = style.placement
  let beside = side in ("left", "right") or W > 2.2 * H or wide and side == none
  if sign { centred() } else if bare or beside { columned(side) } else { banded(side) }
}
