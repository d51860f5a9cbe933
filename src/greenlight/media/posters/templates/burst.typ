// A shop-window sale: rays, a slanted headline in relief, the photo as a print, the price on a coupon or a seal.
#import "shared.typ": *
#let (paper, pop, vivid, ray, on_vivid: on-vivid, highlight, deep, sale) = colours
#let relief = if on-vivid == deep { paper } else { deep }
#let gap = 3.4 * u

#let polar(radius, angle) = (radius * calc.cos(angle), radius * calc.sin(angle))
// Centred on the point where it is placed.
#let star(points, outer, inner, ..style) = curve(
  ..style,
  curve.move(polar(outer, 0deg)),
  ..range(1, 2 * points).map(i => curve.line(polar(if calc.even(i) { outer } else { inner }, i * 180deg / points))),
  curve.close(),
)
#let rays = for i in range(18) {
  place(polygon(fill: ray, (0pt, 0pt), polar(W + H, i * 20deg + 5deg), polar(W + H, i * 20deg + 15deg)))
}
#let sparkle(radius, fill) = curve(
  fill: fill,
  curve.move((radius, 0pt)),
  ..range(1, 5).map(i => curve.quad(polar(radius / 8, i * 90deg - 45deg), polar(radius, i * 90deg))),
)

#let raised(line, index, count) = {
  let depth = calc.min(height-of(line) * 0.06, 1.1 * u)
  skew(ax: -7deg, box({
    for step in range(1, 9) { at(depth * step / 8, depth * step / 8, text(fill: relief, line)) }
    text(fill: if index > 0 and index == count - 1 { highlight } else { on-vivid }, line)
  }))
}

#let subline(width) = fit("subline", width, 9 * u, 2.9 * u, side: center, gap: 0.45, weight: 700, fill: on-vivid)
#let heading(width, height) = column(
  2.4 * u,
  side: center,
  fit("headline", width - 2 * u, height, 32 * u, side: center, gap: 0.16, stretch: 1.35, paint: raised, weight: 900),
  subline(width),
)

#let offer(width, height) = {
  fit("offer", width, height, if has("price") { 4.2 } else { 7 } * u, side: center, weight: 900, fill: paper)
}

#let coupon(width, height) = if has("price", "offer") {
  let pad = 3.6 * u
  let both = has("price") and has("offer")
  let room = width - if both { 4 * pad } else { 2 * pad }
  let price = fit("price", room * if both { 0.6 } else { 1 }, height - 4.4 * u, 20 * u, weight: 900, fill: sale)
  let offer = offer(room - measure(price).width, height - 5 * u)
  let height = calc.max(height-of(price), height-of(offer)) + 4.4 * u
  let stubs = ((price, pop), (offer, deep)).filter(((words, _)) => words != none)
  rotate(-2.5deg, row(0pt, ..stubs.map(((words, fill)) => {
    let (w, notch) = (measure(words).width + 2 * pad, 1.2 * u)
    let corners = ((0pt, 0pt), (w, 0pt), (w, height), (0pt, height))
    let outline = corners.enumerate().map(((i, (x, y))) => {
      let point(angle, radius) = (x + polar(radius, angle).first(), y + polar(radius, angle).last())
      let from = (i + 1) * 90deg
      (curve.line(point(from, notch)), curve.quad(point(from - 45deg, notch * 1.35), point(from - 90deg, notch)))
    })
    let shape(fill) = curve(fill: fill, curve.move((0pt, height - notch)), ..outline.flatten(), curve.close())
    box(width: w, height: height, {
      if fill == pop { at(0.7 * u, 0.7 * u, shape(deep)) }
      place(shape(fill))
      align(center + horizon, words)
    })
  })))
}

#let seal(size) = if has("price") {
  rotate(-8deg, box(width: size, height: size, {
    at(size / 2 + 0.8 * u, size / 2 + 0.8 * u, star(20, size / 2, size * 0.44, fill: deep))
    at(size / 2, size / 2, star(20, size / 2, size * 0.44, fill: pop))
    align(center + horizon, fit("price", size * 0.73, size * 0.46, size, side: center, weight: 900, fill: sale))
  }))
}

#let label(width, height) = if has("offer") {
  rotate(-4deg, box(fill: deep, inset: 2 * u, radius: 0.6 * u, offer(width - 4 * u, height - 4 * u)))
}

#let print(width, height) = if cutout {
  // A pale plate, because the rays have the colour of the product.
  let (w, h) = contain(width * 0.86, height * 0.86)
  let round = calc.max(w, h) * 0.72
  let width = calc.min(width, calc.max(w * 1.16, round))
  let height = calc.min(height, calc.max(h * 1.16, round))
  box(width: width, height: height, {
    let plate(fill) = rect(width: width, height: height, radius: calc.min(width, height) / 2, fill: fill)
    at(u, u, plate(deep))
    place(plate(paper))
    align(center + horizon, picture(w, h))
  })
} else {
  let border = 1.1 * u
  let (w, h) = contain(width - 2 * border, height - 2 * border - 2 * u)
  // Typst smooths the edges of a tilted rectangle only if its corners are rounded.
  let card(fill) = rect(width: w + 2 * border, height: h + 2 * border, radius: 0.4 * u, fill: fill)
  let tilt = calc.atan(3.8 * u / calc.max(w, h, 20 * u))
  box(inset: (y: u), {
    place(rotate(tilt, card(deep)))
    place(rotate(-tilt, card(pop)))
    box(fill: white, inset: border, picture(w, h))
  })
}

// Sparkles take the room that a part leaves at its sides.
#let spangled(width, part) = if part != none {
  let (width: w, height: h) = measure(part)
  let room = (width - w) / 2 + margin
  box({
    if room > 9 * u {
      for (x, y, radius) in ((-0.5, 0.2, 2.6), (-0.68, 0.36, 1.3), (0.52, 0.76, 2.6), (0.68, 0.6, 1.3)) {
        at(x * calc.min(room, 16 * u) + if x > 0 { w } else { 0pt }, y * h, sparkle(radius * u, highlight))
      }
    }
    part
  })
}

// Shares the spare height evenly, so that a missing part leaves no hole.
#let spread(width, height, ..parts) = box(width: width, height: height, {
  set align(center)
  v(1fr)
  present(parts).map(block).join(v(gap) + v(0.7fr))
  v(1fr)
})

#let words-only(width, height) = {
  let deal = if W > H or not has("price") { coupon(width * 0.9, height * 0.3) } else {
    column(u, side: center, seal(calc.min(width * 0.66, height * 0.4)), label(width * 0.8, 12 * u))
  }
  let head = heading(width, (height - taken(gap, deal, subline(width))) * 0.88)
  spread(width, height, head, spangled(width, deal))
}

#let side-by-side(width, height) = {
  let shown = print(width * 0.52, height)
  let beside = calc.max(measure(shown).width, width * 0.36) + 2 * u
  let words = width - beside - gap
  let deal = coupon(words, 16 * u)
  let head = heading(words, calc.min(height * 0.56, height - taken(1.4 * gap, deal, subline(words))))
  row(gap, spread(words, height, column(1.4 * gap, side: center, head, deal)), spread(beside, height, shown))
}

// The price goes under the photo or beside it, whichever leaves the photo larger.
#let stacked(width, height) = {
  let below = coupon(width, calc.min(17 * u, height * 0.17))
  let spare = height - taken(gap, below, subline(width)) - contain(width, height).last() - 2 * gap
  let head = heading(width, calc.clamp(spare / height, 0.23, 0.44) * height)
  let room = height - taken(gap, head)
  if has("price") and contain(width * 0.66, room).first() > contain(width, room - taken(gap, below)).first() {
    let shown = print(width * if cutout { 0.6 } else { 0.65 }, room)
    let beside = calc.min(width - measure(shown).width, 38 * u)
    let terms = label(beside - 2 * u, calc.min(room * 0.4, 22 * u))
    let price = seal(calc.min(beside + 1.5 * u, room - taken(2 * u, terms)))
    let deal = move(dx: -1.5 * u, column(u, side: center, price, terms))
    spread(width, height, head, row(-1.5 * u, deal, shown))
  } else {
    let shown = spangled(width, print(width, room - taken(2.6 * u, below)))
    spread(width, height, head, column(2.6 * u, side: center, shown, below))
  }
}

#show: sheet.with(vivid)
#context {
  let width = W - 2 * margin
  let brand = fit("brand", width * 0.8, 6 * u, 2.5 * u, side: center, weight: 700, tracking: 0.08em, fill: paper)
  let tab = if brand != none { box(fill: deep, inset: (x: 4 * u, y: 1.8 * u), radius: (bottom: 2.2 * u), brand) }
  let small-print = column(
    1.2 * u,
    side: center,
    fit("date", width, 6 * u, 2.4 * u, side: center, weight: 700, tracking: 0.04em, fill: pop),
    fit("note", width, 8 * u, 1.7 * u, side: center, fill: paper),
  )
  let band = taken(2 * u, small-print) + 1.6 * u
  let roof = calc.max(margin, taken(2.8 * u, tab))
  let height = H - roof - band - gap - 1.4 * u

  at(W * if arrangement == "side" { 0.72 } else { 0.5 }, H * 0.56, rays)
  place(top + center, tab)
  let scallops = int(W / (4.4 * u))
  for i in range(scallops) { at(i * W / scallops, H - band - 1.4 * u, circle(radius: W / scallops / 2, fill: deep)) }
  place(bottom, box(width: W, height: band, fill: deep, inset: (bottom: u), align(center + horizon, small-print)))
  at(margin, roof, (type: words-only, side: side-by-side).at(arrangement, default: stacked)(width, height))
}
