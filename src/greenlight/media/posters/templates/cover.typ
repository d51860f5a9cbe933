// A film poster: the scene fills the page and the words lie low on it. Without a scene, a landscape is drawn.
#import "shared/plan.typ": *
#let ground = or-scene(main)
#let display = face("bold")
// With nothing but a scene to show, the words keep together, so that the rest of it needs no shade.
#let gathered = scenic and product == none
#let kicker = gathered and poster.logo == none

#let head(width, height) = column(
  2.4 * u,
  if kicker { brand(width, ground.accent) },
  fit("headline", width, height, 14 * u, gap: 0.18, ..display, fill: ground.ink),
  subline(width, ground.ink),
  if gathered { small("date", width, 2.9 * u, weight: 700, fill: ground.ink) },
)

#let deal(width, height) = {
  let price(share) = fit("price", width * share, height * 0.85, 14 * u, ..display, fill: ground.accent)
  let offer(width) = if has("offer") {
    let words = small("offer", width - 4.4 * u, if has("price") { 3.2 } else { 4.6 } * u, weight: 700, fill: pop.ink)
    box(fill: pop.fill, inset: (x: 2.2 * u, y: 1.5 * u), radius: 0.8 * u, words)
  }
  let first = price(if has("offer") { 0.6 } else { 1 })
  let offered = if narrow(width) { column(2.2 * u, price(1), offer(width)) } else {
    row(3 * u, side: bottom, first, offer(beside(first, width, 3 * u)))
  }
  column(2.4 * u, offered, note(width, ground.ink))
}

// Each ridge is further from the colour of the words than the sky is, so words can cross any of them.
#let landscape(z) = {
  let away = if oklab(ground.ink).components().first() > 50% { black.mix(deep.fill) } else { white }
  let (x, horizon) = (z.x + z.w * 0.62, z.y + z.h * 0.72)
  let radius = calc.min(z.w * 0.36, z.h * 0.42)
  // Behind a wide photo, only a sliver of the sun would show.
  if not rigid or stand(z).w < radius * 1.8 { disc(x, horizon - radius * 0.6, radius, fill: pop.fill) }
  for (index, share) in (18%, 36%, 54%, 72%).enumerate() {
    let y = horizon + index * calc.min(z.h * 0.1, 7 * u)
    let swell = calc.min(z.h * 0.12, 9 * u) * if calc.even(index) { 1 } else { -1 }
    place(curve(
      fill: color.mix((main.fill, 100% - share), (away, share), space: rgb),
      curve.move((0pt, y - swell * 0.3)),
      curve.cubic((W * 0.3, y - swell * 1.6), (W * 0.6, y + swell * 1.4), (W, y)),
      curve.line((W, H)),
      curve.line((0pt, H)),
      curve.close(),
    ))
  }
}

#show: sheet
#context {
  let above = if not gathered { masthead(area.w, ground.ink, ground.ink) } else if not kicker {
    signature(area.w, ground.ink)
  }
  let z = shrunk(area, 0pt, top: taken(gap, above))
  // The ground of a scene is low in it, so that is where a cut-out stands.
  let usual = (if scenic and cutout { "bottom" } else { "top" }, "right")
  let parts = plan(z, head, deal, usual: usual, ornament: true, calm: true, scale: 0.9)
  // A column of words sinks to the foot, and leaves the sky alone.
  if gathered and parts.picture.h > z.h - 1pt {
    let words = column(gap, parts.head.body, parts.deal.body)
    parts += (head: cell(z + (x: parts.head.x, w: parts.head.w), words, lean: bottom), deal: cell(z, none))
  }
  backdrop(main.fill)
  if not scenic { landscape(parts.picture) }
  if own-colours > if scenic { 0 } else { 1 } { hem }
  at(area.x, area.y, above)
  show-product(stand(shrunk(parts.picture, if cutout { 2 * u } else { 0pt })), mount: mount)
  put(parts.head, left)
  put(parts.deal, left)
}
