// A playbill: the headline from margin to margin, the date nearly as loud, heavy rules and a target of rings.
#import "shared/plan.typ": *
#let ground = or-scene(bright)
#let display = face("bold")
#let rule = 0.5 * u + ground.ink

#let head(width, height) = column(
  2.6 * u,
  fit("headline", width, height, 60 * u, gap: 0.1, stretch: 2.2, tracking: -0.02em, ..display, fill: ground.ink),
  subline(width, ground.ink, weight: 700),
)

#let deal(width, height) = if has("price", "offer", "date") {
  let ticket(width) = if has("price") {
    let price = fit("price", width - 4.4 * u, height * 0.75, 14 * u, ..display, fill: deep.ink)
    box(fill: deep.fill, inset: 2.2 * u, price)
  }
  let terms(width) = column(
    1.6 * u,
    fit("date", width, 11 * u, if wide { 5 } else { 6.5 } * u, gap: 0.2, ..display, fill: ground.ink),
    small("offer", width, if has("date") { 3 } else { 4.6 } * u, weight: 700, fill: ground.ink),
  )
  let price = ticket(width * if has("offer", "date") { 0.5 } else { 1 })
  let body = if narrow(width) { column(2.4 * u, terms(width), ticket(width)) } else {
    ends(width, terms(beside(price, width, gap)), price, side: top)
  }
  box(width: width, stroke: (top: rule), inset: (top: 2.4 * u), body)
}

#let fills = if own-colours == 0 { (deep.fill, main.fill, paper.fill, bright.fill) } else {
  (deep.fill, pop.fill, trim, main.fill)
}
#let stripes(z) = for (index, fill) in fills.slice(0, 3).rev().enumerate() {
  panel(shrunk(z, 0pt, top: index * 3.4 * u), fill: fill)
}
#let rings(z) = {
  let (x, y) = if product == none { (z.w * 0.72, z.h * 0.6) } else { (z.w / 2, z.h / 2) }
  let step = if product == none { 3.4 } else { 2.2 } * u
  let calm = if cutout { calc.max(spot(z).w, spot(z).h) * 0.47 } else { step }
  panel(z, clip: true, {
    for ring in range(calc.ceil((calc.norm(x.pt(), y.pt()) * 1pt - calm) / step), 0, step: -1) {
      disc(x, y, calm + ring * step, fill: fills.at(calc.rem(ring - 1, fills.len())))
    }
    disc(x, y, calm, fill: paper.fill)
  })
}

#show: sheet
#context {
  let swatched = own-colours > 1 and not scenic
  let above = if has("brand") or poster.logo != none or swatched {
    let mark = if swatched { swatch(9 * u, 0.8 * u, ground) }
    box(stroke: (bottom: rule), inset: (bottom: 2 * u), ends(area.w, signature(area.w - 12 * u, ground.ink), mark))
  }
  let below = note(area.w, ground.ink)
  let z = shrunk(area, 0pt, top: taken(3 * u, above), bottom: taken(2.2 * u, below))
  let usual = ("middle", if product == none { "bottom" } else { "right" })
  let parts = plan(z, head, deal, usual: usual, ornament: true, spread: true, scale: 1.4)
  let z = parts.picture
  backdrop(bright.fill)
  if scenic { hem }
  at(area.x, area.y, above)
  at(area.x, area.y + area.h - tall(below), below)
  if sill > 0pt and not scenic { stripes(zone(0pt, H - sill + 4 * u, W, sill)) }
  if scenic { show-product(stand(z), mount: mount) } else {
    // A photo that nearly fills the zone has no rings, since slivers of them would look like a slip.
    let filled = rigid and z.w - spot(z).w < 12 * u and z.h - spot(z).h < 16 * u
    if not filled { rings(z) }
    show-product(if cutout { spot(shrunk(z, calc.min(z.w, z.h) * 0.09)) } else { spot(z, x: int(not filled)) })
  }
  put(parts.head, left)
  put(parts.deal, left)
}
