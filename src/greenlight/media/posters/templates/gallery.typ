// A magazine page: the picture runs off the edge, with serif type, hairlines and empty paper around it.
#import "shared/plan.typ": *
#let display = face("serif")
#let hairline = 0.12 * u + paper.ink

#let kicker(width) = {
  let rule = swatch(7 * u, 0.6 * u, paper)
  if has("brand") or poster.logo != none { ends(width, signature(width - 10 * u, paper.accent), rule) } else { rule }
}
#let head(width, height) = column(
  2.6 * u,
  pad(top: 1.4 * u, kicker(width)),
  fit("headline", width, height, 15 * u, gap: 0.22, paint: two-tone(paper), ..display),
  subline(width, paper.ink, tracking: 0.02em),
)

#let terms(width) = column(
  1.5 * u,
  small("offer", width, if has("price") { 3.6 } else { 5 } * u, ..display, fill: paper.ink),
  date(width, paper.ink),
)
// The terms on the left and the price on the right. A price alone ends a hairline, as on a menu.
#let deal(width, height) = {
  let price(share) = fit("price", width * share, height * 0.9, 14 * u, ..display, fill: paper.accent)
  let offered = if narrow(width) {
    column(2.4 * u, price(1), if has("offer", "date") { line(length: width, stroke: hairline) }, terms(width))
  } else if has("offer", "date") {
    let both = ends(width, terms(beside(price(0.55), width, gap)), price(0.55), side: bottom)
    box(stroke: (top: hairline), inset: (top: 2.8 * u), both)
  } else if has("price") {
    row(gap, side: bottom, line(length: beside(price(0.8), width, gap), stroke: hairline), price(0.8))
  }
  column(2.2 * u, offered, note(width, paper.ink))
}

#let ripples(x, y, radius) = for ring in range(int(radius / (1.5 * u))) {
  disc(x, y, radius - ring * 1.5 * u, stroke: 0.2 * u + tint.fill.mix(paper.accent))
}

#let plate(z) = {
  let field = bled(z, inner: clear)
  backdrop(paper.fill, window: field)
  let inset = calc.min(z.w, z.h) * 0.1
  if scenic {
    show-product(stand(shrunk(z, inset)), mount: mount)
  } else if product == none {
    let radius = calc.min(field.h * 0.85, field.w * 0.6)
    panel(field, fill: paper.accent, clip: true, ripples(field.w * 0.68, field.h, radius))
  } else if cutout {
    let shown = spot(shrunk(z, inset), y: 0.7)
    let arch = calc.min(z.w * 0.86, calc.max(z.h * 0.95, shown.w * 1.2))
    let floor = shown.y + shown.h - calc.min(shown.w, shown.h) * 0.3
    let niche = rect(width: arch, height: arch + z.h, radius: (top: arch), fill: paper.fill)
    panel(field, fill: tint.fill, clip: true, at(z.x - field.x + (z.w - arch) / 2, z.y - field.y + inset / 2, niche))
    panel(zone(field.x, floor, field.w, field.y + field.h - floor), fill: tint.fill.mix((paper.accent, 25%)))
    show-product(shown)
  } else if product.backdrop != none {
    panel(field, fill: rgb(product.backdrop))
    show-product(spot(z))
  } else {
    // A photo that nearly fills the width is centred on a tint, since a sliver at one side would look like a slip.
    let spare = z.w - spot(z).w
    let shown = spot(z, x: if spare > 14 * u { 1 } else { 0.5 })
    let rings = if spare > 14 * u { ripples(spare, z.y - field.y + z.h / 2, calc.min(spare * 0.74, z.h * 0.4)) }
    panel(field, fill: tint.fill, clip: true, rings)
    show-product(shown)
  }
}

// Chinese that can be read downwards, in columns from the right. Only on request, so that a series looks alike.
#let upright = poster.words.headline.filter(it => it.lines.len() <= 2 and it.merit > 0.75).at(-1, default: none)
#let can-stand = upright != none and upright.lines.all(line => line.contains(regex("^[\p{Han}，。、！？]{2,9}$")))
#let standing(width, height) = {
  let columns = upright.lines.map(str.clusters)
  let drop = calc.max(..columns.enumerate().map(((index, it)) => it.len() + index))
  let size = calc.min(width / (1.24 * columns.len() - 0.24), height / (1.08 * drop), 16 * u)
  let look = (..display, size: size, top-edge: 0.88em, bottom-edge: -0.12em, features: ("vert",))
  let drawn = columns.enumerate().map(((index, it)) => {
    pad(top: index * 1.08 * size, two-tone(paper)(text(..look, column(0.08 * size, ..it)), index, columns.len()))
  })
  marked("headline", row(0.24 * size, side: top, ..drawn.rev()), size: size)
}
#let with-spine() = {
  let above = column(2 * u, pad(top: 1.4 * u, kicker(area.w)), subline(area.w, paper.ink))
  let foot = column(gap, above, deal(area.w, shares.deal * area.h))
  let z = shrunk(area, 0pt, bottom: taken(gap, foot))
  let h = z.y + z.h - clear.y
  let w = calc.min(W * (shares.picture + 0.17), if rigid { h * aspect } else { W })
  let (x, spine) = if style.placement == "left" { (0pt, w + gap) } else { (W - w, margin) }
  let width = W - w - margin - gap
  plate(zone(x, clear.y, w, h))
  panel(zone(spine, z.y, width, z.h), align(center, standing(width - u, z.h)))
  at(area.x, z.y + z.h + gap, foot)
}

#show: sheet
#context if can-stand and not wide and product != none and style.placement in ("left", "right") {
  with-spine()
} else {
  let parts = plan(area, head, deal, usual: ("top", "right"), reach: clear, ornament: true, spread: true, scale: 0.85)
  plate(parts.picture)
  put(parts.head, left)
  put(parts.deal, left)
}
