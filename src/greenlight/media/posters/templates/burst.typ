// A shop-window sale: rays, a slanted headline in relief, the photo as a print, the price on a coupon or a seal.
#import "shared/plan.typ": *
#let ground = or-scene(main)
#let display = face("bold")
#let relief = if oklab(ground.ink).components().first() < 50% { paper.fill } else { deep.fill }
#let band = if scenic { main } else { deep }

#let polar(radius, angle) = (radius * calc.cos(angle), radius * calc.sin(angle))
// These three are centred on the point where they are placed.
#let star(radius, fill) = curve(
  fill: fill,
  curve.move((radius, 0pt)),
  ..range(1, 40).map(i => curve.line(polar(radius * if calc.even(i) { 1 } else { 0.88 }, i * 9deg))),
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
  let depth = calc.min(height-of(line) * if display.weight == 900 { 0.06 } else { 0.025 }, 1.1 * u)
  skew(ax: -7deg, box({
    for step in range(1, 7) { at(depth * step / 6, depth * step / 6, pdf.artifact(text(fill: relief, line))) }
    two-tone(ground)(line, index, count)
  }))
}

#let head(width, height) = column(
  2.4 * u,
  side: center,
  fit("headline", width - 3 * u, height, 22 * u, side: center, gap: 0.16, stretch: 1.35, paint: raised, ..display),
  subline(width, ground.ink, side: center, weight: 700),
)

#let offer(width, height) = {
  fit("offer", width, height, if has("price") { 4.2 } else { 7 } * u, side: center, ..display, fill: deep.ink)
}

#let coupon(width, height) = {
  let pad = 3.4 * u
  let both = has("price") and has("offer")
  let room = width - if both { 4 * pad } else { 2 * pad }
  let price = fit("price", room * if both { 0.64 } else { 1 }, height, 20 * u, ..display, fill: pop.accent)
  let offer = offer(beside(price, room, 0pt), calc.max(height, 9 * u))
  let height = calc.max(tall(price), tall(offer)) + 4.4 * u
  let stubs = ((price, pop.fill), (offer, deep.fill)).filter(((words, _)) => words != none)
  box(inset: (y: u), rotate(-2.5deg, row(0pt, ..stubs.map(((words, fill)) => {
    let (w, notch) = (measure(words).width + 2 * pad, 1.2 * u)
    let outline = ((0pt, 0pt), (w, 0pt), (w, height), (0pt, height)).enumerate().map(((i, (x, y))) => {
      let point(angle, radius) = (x + polar(radius, angle).first(), y + polar(radius, angle).last())
      let from = (i + 1) * 90deg
      (curve.line(point(from, notch)), curve.quad(point(from - 45deg, notch * 1.35), point(from - 90deg, notch)))
    })
    let shape(fill) = curve(fill: fill, curve.move((0pt, height - notch)), ..outline.flatten(), curve.close())
    box(width: w, height: height, {
      if fill == pop.fill { at(0.7 * u, 0.7 * u, shape(deep.fill)) }
      place(shape(fill))
      align(center + horizon, words)
    })
  }))))
}

#let seal(size) = if has("price") {
  rotate(-8deg, box(width: size, height: size, {
    at(size / 2 + 0.8 * u, size / 2 + 0.8 * u, star(size / 2, deep.fill))
    at(size / 2, size / 2, star(size / 2, pop.fill))
    align(center + horizon, fit("price", size * 0.73, size * 0.44, size, side: center, ..display, fill: pop.accent))
  }))
}
#let label(width) = if has("offer") {
  rotate(-4deg, box(fill: deep.fill, inset: 2 * u, radius: 0.6 * u, offer(width - 5 * u, 11 * u)))
}
#let deal(width, height) = if not has("price", "offer") { none } else if narrow(width) and not wide {
  column(u, side: center, seal(calc.min(width, calc.max(height * 2.5, 22 * u))), label(width))
} else { coupon(width, height) }

#let print(z) = {
  let (shown, plate) = if rigid { (spot(shrunk(z, 2.4 * u)),) * 2 } else {
    if scenic { (stand(z), z) } else { on-plate(z) }
  }
  if rigid {
    let tilt = calc.atan(3.4 * u / calc.max(shown.w, shown.h, 20 * u))
    // Typst smooths the edges of a tilted rectangle only if its corners are rounded.
    for (angle, fill) in ((tilt, deep.fill), (-tilt, pop.fill)) {
      panel(shrunk(shown, -mount), rotate(angle, rect(width: 100%, height: 100%, radius: 0.4 * u, fill: fill)))
    }
  } else if not scenic {
    // A pale plate, because the rays have the colour of the product.
    panel(plate + (x: plate.x + u, y: plate.y + u), radius: W, fill: deep.fill)
    panel(plate, radius: W, fill: paper.fill)
  }
  let ((x, y), room) = (middle(z), calc.min((z.w - plate.w) / 2, 14 * u))
  if room > 7 * u and not scenic {
    for (dx, dy, radius) in ((-0.62, -0.3, 2.6), (-0.85, -0.14, 1.3), (0.62, 0.26, 2.6), (0.85, 0.1, 1.3)) {
      at(x + dx.signum() * plate.w / 2 + dx * room, y + dy * shown.h, sparkle(radius * u, ground.accent))
    }
  }
  show-product(shown, mount: mount)
}

#show: sheet
#context {
  let above = signature(area.w, ground.ink, side: center)
  let below = column(
    1.2 * u,
    side: center,
    date(area.w, band.accent, side: center, weight: 700),
    note(area.w, band.ink, side: center),
    if own-colours > 2 { swatch(9 * u, 0.6 * u, band) },
  )
  let foot = area.y + area.h + 1.4 * u - tall(below)
  let hem = if below == none { foot + 3 * u } else { foot - 1.8 * u }
  let z = shrunk(area, 0pt, top: taken(2.4 * u, above), bottom: area.y + area.h - hem + 5 * u)
  let parts = plan(z, head, deal)

  backdrop(main.fill)
  if not scenic { at(..middle(if product == none { clear } else { parts.picture }), rays) }
  let scallops = int(W / (4.4 * u))
  for i in range(scallops) { disc((i + 0.5) * W / scallops, hem, W / scallops / 2, fill: band.fill) }
  panel(zone(0pt, hem, W, H - hem), fill: band.fill)
  place(top + center, dy: area.y, above)
  place(top + center, dy: foot, below)
  if product != none { print(parts.picture) }
  put(parts.head, center)
  put(parts.deal, center)
}
