// A pastel studio: the product on a podium before a halo, with the deal in a capsule.
#import "shared/plan.typ": *
#let ground = or-scene(tint)
#let display = face("bold")
#let toned(share) = color.mix((tint.fill, 100% - share), (main.fill, share), space: rgb)

#let head(width, height) = column(
  2.4 * u,
  side: center,
  fit("headline", width, height, 12.5 * u, side: center, gap: 0.2, paint: two-tone(ground), ..display),
  subline(width, ground.ink, side: center),
)

#let deal(width, height) = {
  let across = not narrow(width) and has("price") and has("offer")
  let share = if across { 0.56 } else { 1 }
  let price = fit("price", width * share - 8 * u, height * 0.75, 12 * u, ..display, fill: main.ink)
  let room = beside(if across { price }, width, if across { 8 * u }) - 8 * u
  let offer = fit("offer", room, if across { 8 * u } else { 12 * u }, 3.8 * u, side: center, ..display, fill: paper.ink)
  let h = calc.max(tall(price), tall(offer)) + 4.4 * u
  let capsule(words, fill, height) = if words != none {
    box(fill: fill, height: height, radius: calc.min(height / 2, 9 * u), inset: (x: 4 * u), align(horizon, words))
  }
  let offered = if across {
    let halves = row(-u, capsule(price, main.fill, h), capsule(offer, none, h))
    box(fill: paper.fill, radius: calc.min(h / 2, 9 * u), halves)
  } else {
    let apart = ((price, main.fill), (offer, paper.fill)).map(((it, fill)) => capsule(it, fill, tall(it) + 4.4 * u))
    column(1.4 * u, side: center, ..apart)
  }
  column(2 * u, side: center, offered, date(width, ground.ink, side: center, weight: 700))
}

#let podium(x, y, width, height) = {
  let depth = width * 0.15
  let oval(y, fill, scale: 1) = {
    at(x - width * scale / 2, y - depth * scale / 2, ellipse(width: width * scale, height: depth * scale, fill: fill))
  }
  oval(y + height + 0.6 * u, toned(26%), scale: 1.06)
  oval(y + height, main.fill)
  at(x - width / 2, y, rect(width: width, height: height, fill: main.fill))
  oval(y, paper.fill)
}

#let studio(z) = {
  let rise = calc.min(z.h * 0.075, 5 * u)
  let width = calc.min(z.w * 0.96, z.h * 1.25, calc.max(spot(z).w * 1.05, z.h * 0.7))
  let top = z.y + z.h - rise - width * 0.08
  // A cut-out has depth, so its lowest point is well forward on the podium.
  let foot = top + width * if cutout { 0.05 } else { 0 }
  let head-room = z.y + z.h * 0.04
  let shown = spot(zone(z.x + (z.w - width * 0.86) / 2, head-room, width * 0.86, foot - head-room), y: 1)
  let (x, radius) = (z.x + z.w / 2, calc.min(z.w * 0.46, (top - z.y) * 0.56))
  let y = calc.max(z.y + radius * 1.08, top - radius * 0.8)
  disc(x, y, radius * 1.1, stroke: 0.2 * u + paper.fill)
  disc(x, y, radius, fill: tint.fill.mix(paper.fill, paper.fill))
  panel(zone(0pt, top - width * 0.02, W, H), fill: tint.fill.mix(paper.fill))
  for (dx, dy, size, fill) in ((-0.95, -0.55, 2.2, pop.fill), (1.06, 0.3, 1.3, main.fill)) {
    if cutout and shown.w < radius * 1.6 { disc(x + dx * radius, y + dy * radius, size * u, fill: fill) }
  }
  podium(x, top, width, rise)
  show-product(shown, mount: mount)
}

#show: sheet
#context {
  let rule = if own-colours > 0 and not scenic { swatch(9 * u, 0.7 * u, ground) }
  let above = column(1.8 * u, side: center, signature(area.w, ground.ink, side: center), rule)
  let below = note(area.w, ground.ink, side: center)
  let z = shrunk(area, 0pt, top: taken(3 * u, above), bottom: taken(2 * u, below))
  let parts = plan(z, head, deal, calm: true, scale: 0.85)
  backdrop(tint.fill)
  if scenic {
    hem
    show-product(stand(parts.picture), mount: mount)
  } else if product != none {
    studio(parts.picture)
  } else {
    let (x, y) = middle(clear)
    for (radius, share) in ((66, 18%), (54, 36%), (42, 54%)) {
      disc(x, y, radius * u, fill: color.mix((tint.fill, 100% - share), (paper.fill, share), space: rgb))
    }
  }
  place(top + center, dy: area.y, above)
  place(top + center, dy: area.y + area.h - tall(below), below)
  put(parts.head, center)
  put(parts.deal, center)
}
