// A shop-window sale: rays, a slanted headline in relief, the photo as a print, the price on a coupon or a seal.
#import "shared.typ": *
#let (paper, pop, vivid, ray, on-vivid, highlight, accent, deep) = (
  "paper", "pop", "vivid", "ray", "on_vivid", "highlight", "accent", "deep",
).map(role => colours.at(role))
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

#let heading(width, height) = column(
  2.8 * u,
  side: center,
  fit("headline", width - 2 * u, height, 26 * u, side: center, gap: 0.16, stretch: 1.35, paint: raised, weight: 900),
  fit("subline", width, 10 * u, 3.1 * u, side: center, gap: 0.45, weight: 700, fill: on-vivid),
)

#let coupon(width, height) = if has("price", "offer") {
  let pad = 3.6 * u
  let both = has("price") and has("offer")
  let room = width - if both { 4 * pad } else { 2 * pad }
  let price = fit("price", room * if both { 0.6 } else { 1 }, height - 4.4 * u, 20 * u, weight: 900, fill: accent)
  let offer = fit("offer", room - measure(price).width, height - 5 * u, 4.6 * u, side: center, weight: 900, fill: paper)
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
    align(center + horizon, fit("price", size * 0.72, size * 0.4, size, side: center, weight: 900, fill: accent))
  }))
}

#let label(width) = if has("offer") {
  let words = fit("offer", width - 4 * u, 20 * u, 4.4 * u, side: center, weight: 900, fill: paper)
  rotate(-4deg, box(fill: deep, inset: 2 * u, words))
}

#let print(width, height) = if cutout {
  let (w, h) = contain(width, height)
  let radius = calc.min(width, height) / 2
  box(width: w, height: calc.max(h, 2 * radius), {
    place(center + horizon, circle(radius: radius * 0.96, fill: paper))
    align(horizon, picture(w, h))
  })
} else {
  let border = 1.2 * u
  let (w, h) = contain(width - 2 * border - 3 * u, height - 2 * border - 2 * u)
  let card(fill) = rect(width: w + 2 * border, height: h + 2 * border, fill: fill)
  let tilt = calc.atan(4.4 * u / calc.max(w, h))
  pad(y: u, box({
    place(rotate(tilt, card(deep)))
    place(rotate(-tilt, card(pop)))
    box(fill: white, inset: border, picture(w, h))
    at(-3.4 * u, h * 0.22, sparkle(2.2 * u, highlight))
    at(w + 5.6 * u, h * 0.72, sparkle(2 * u, highlight))
  }))
}

// Shares the spare height evenly, so that a missing part leaves no hole.
#let spread(width, height, ..parts) = box(width: width, height: height, {
  set align(center)
  v(1fr)
  present(parts).map(block).join(v(gap) + v(1fr))
  v(1fr)
})

#show: sheet.with(vivid)
#context {
  let width = W - 2 * margin
  let brand = fit("brand", width * 0.7, 6 * u, 2.7 * u, side: center, weight: 700, tracking: 0.08em, fill: paper)
  let tab = if brand != none { box(fill: deep, inset: (x: 4 * u, y: 2 * u), radius: (bottom: 2.2 * u), brand) }
  let small-print = column(
    1.2 * u,
    side: center,
    fit("date", width, 6 * u, 2.6 * u, side: center, weight: 700, tracking: 0.04em, fill: pop),
    fit("note", width, 8 * u, 1.8 * u, side: center, fill: paper),
  )
  let band = taken(2.6 * u, small-print) + 2 * u
  let roof = calc.max(margin, taken(gap, tab))
  let height = H - roof - band - gap - 1.6 * u

  at(W * if arrangement == "side" { 0.72 } else { 0.5 }, H * 0.56, rays)
  place(top + center, tab)
  let scallops = int(W / (4.4 * u))
  for i in range(scallops) { at(i * W / scallops, H - band - 1.4 * u, circle(radius: W / scallops / 2, fill: deep)) }
  place(bottom, box(width: W, height: band, fill: deep, inset: (bottom: u), align(center + horizon, small-print)))

  at(margin, roof, if arrangement == "type" {
    let deal = if W > H { coupon(width * 0.8, height * 0.3) } else {
      column(u, side: center, seal(calc.min(width * 0.62, height * 0.4)), label(width * 0.8))
    }
    spread(width, height, heading(width, (height - taken(gap, deal, heading(width, 0pt))) * 0.86), deal)
  } else if arrangement == "side" {
    let shown = print(width * 0.52, height)
    let beside = calc.max(measure(shown).width, width * 0.36)
    let words = width - beside - 1.4 * gap
    row(
      1.4 * gap,
      spread(words, height, column(1.6 * gap, side: center, heading(words, height * 0.46), coupon(words, 16 * u))),
      spread(beside, height, shown),
    )
  } else if arrangement == "corner" and has("price") {
    let head = heading(width, height * 0.25)
    let shown = print(width * 0.66, height - taken(gap, head))
    let beside = calc.min(width - measure(shown).width, 42 * u)
    let deal = column(2 * u, side: center, move(dx: -u, seal(beside + 2 * u)), move(dx: -2 * u, label(beside - u)))
    spread(width, height, head, row(-2 * u, deal, shown))
  } else {
    let deal = coupon(width, calc.min(18 * u, height * 0.18))
    let spare = height - taken(gap, deal, heading(width, 0pt)) - contain(width, height).last()
    let head = heading(width, calc.clamp(spare / height, 0.25, 0.42) * height)
    spread(width, height, head, column(1.6 * u, side: center, print(width, height - taken(gap, head, deal)), deal))
  })
}
