// A jeweller's card: a dark ground, a fine gold frame, small spaced type and a great deal of air.
#import "shared/plan.typ": *
#let ground = if scenic { or-scene(night) + (accent: or-scene(night).ink) } else { night }
#let display = face("serif")
#let hairline = calc.max(1pt, 0.11 * u) + ground.accent

#let divider = if own-colours > 1 and not scenic { swatch(9 * u, 0.5 * u, ground) } else {
  let rule = line(length: 6 * u, stroke: hairline)
  row(1.4 * u, rule, rotate(45deg, square(size: 0.8 * u, fill: ground.accent)), rule)
}

#let head(width, height) = {
  let spaced = if chinese-headline { 0.16em } else { 0.02em }
  column(
    2.8 * u,
    side: center,
    fit("headline", width, height, 8.4 * u, side: center, gap: 0.36, tracking: spaced, ..display, fill: ground.accent),
    divider,
    small("subline", width * 0.9, 2.3 * u, side: center, tracking: 0.1em, fill: ground.ink),
  )
}

#let deal(width, height) = column(
  2 * u,
  side: center,
  fit("price", width, height * 0.62, 7.5 * u, side: center, ..display, fill: ground.accent),
  small("offer", width, if has("price") { 2.5 } else { 3.4 } * u, side: center, tracking: 0.12em, fill: ground.ink),
  small("date", width, 1.9 * u, side: center, tracking: 0.14em, fill: ground.ink),
)

// A cut-out stands in a lit niche, and a photo hangs inside a hairline.
#let niche(z) = if scenic { show-product(stand(z), mount: mount / 2) } else if cutout {
  let width = calc.min(z.w, z.h, calc.max(z.h * 0.72, spot(z).w * 0.95))
  let height = calc.min(z.h, calc.max(width * 1.25, width / aspect * 0.8))
  let arch = zone(z.x + (z.w - width) / 2, z.y + (z.h - height) / 2, width, height)
  panel(arch, radius: (top: width), stroke: hairline)
  panel(shrunk(arch, 1.2 * u), radius: (top: width), fill: color.mix((night.fill, 80%), (night.accent, 20%)))
  show-product(spot(shrunk(arch, 3 * u, top: height * 0.04), y: 1))
} else if rigid {
  let shown = spot(shrunk(z, 1.4 * u))
  panel(shrunk(shown, -1.4 * u), stroke: hairline)
  show-product(shown)
}

#show: sheet
#context {
  let inner = shrunk(area, 2.6 * u)
  let above = signature(inner.w, ground.ink, side: center, tracking: 0.3em, weight: 400)
  let below = note(inner.w, ground.ink, side: center)
  let z = shrunk(inner, 0pt, top: taken(gap, above), bottom: taken(2.4 * u, below))
  let parts = plan(z, head, deal, usual: (if scenic { "middle" } else { "top" }, "left"), calm: true, scale: 0.75)
  backdrop(night.fill)
  if scenic { hem }
  panel(shrunk(whole, 2.6 * u), stroke: hairline)
  place(top + center, dy: inner.y, above)
  place(top + center, dy: inner.y + inner.h - tall(below), below)
  if product != none { niche(parts.picture) }
  put(parts.head, center)
  put(parts.deal, center)
}
