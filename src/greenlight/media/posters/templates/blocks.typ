// A grid without margins: the headline, the picture and the price are blocks, and tiles fill whatever is left.
#import "shared/plan.typ": *
// On a phone, the words keep as far from the tiles as they would from the edge.
#let area = if roof > 0pt { shrunk(area, 0pt, top: 1.4 * u, bottom: 2.4 * u) } else { area }
#let display = face("bold")
#let ground = if own-colours > 0 { main } else { deep }
// A yellow poster has a near-white second colour, which would make a weak band.
#let lit = if own-colours == 0 and main.ink == deep.fill { main } else { pop }

#let tile(index, side) = {
  let (a, b, c, d) = (main.fill, trim, pop.fill, deep.fill)
  let (ground, fill) = ((a, b), (b, d), (c, a), (d, a), (b, a), (a, c), (d, b)).at(calc.rem(index, 7))
  let round(x, y, radius) = disc(x * side, y * side, radius * side, fill: fill)
  let motifs = (
    round(0, 1, 1),
    round(0.5, 0.5, 0.34),
    round(0.5, 0.5, 0.5) + place(rect(width: side, height: side / 2, fill: ground)) + round(0.5, 0, 0.5),
    round(1, 1, 1),
    place(polygon(fill: fill, (0pt, 0pt), (side, side), (0pt, side))),
  )
  box(width: side, height: side, fill: ground, clip: true, motifs.at(calc.rem(index, motifs.len())))
}

#let tiles(z) = if calc.min(z.w, z.h) > 0.5pt {
  let short = calc.min(z.w, z.h)
  let side = calc.ceil(short.pt() / calc.max(1, calc.round(short / (16 * u)))) * 1pt
  let (across, down) = (z.w, z.h).map(length => calc.ceil(length / side - 0.01))
  panel(z, fill: main.fill, clip: true, if side > 4 * u {
    for i in range(across) { for j in range(down) { at(i * side, j * side, tile(i + 3 * j, side)) } }
  })
}

#let head(width, height) = {
  let rule = if own-colours > 1 { swatch(12 * u, u, ground) }
  pad(y: 1.4 * u, column(
    2.6 * u,
    masthead(width, ground.accent, ground.ink),
    fit("headline", width, height, 20 * u, gap: 0.15, ..display, fill: ground.ink),
    rule,
    column(1.6 * u, subline(width, ground.ink), note(width, ground.ink)),
  ))
}

#let deal(width, height) = if has("price", "offer") {
  let price(share) = fit("price", width * share, height, 20 * u, ..display, fill: lit.ink)
  let offer(width) = {
    fit("offer", width, calc.max(height, 11 * u), if has("price") { 4.4 } else { 8 } * u, ..display, fill: lit.ink)
  }
  let first = price(if has("offer") { 0.6 } else { 1 })
  if narrow(width) { column(2.4 * u, price(1), offer(width)) } else {
    row(gap, first, offer(beside(first, width, gap)))
  }
}

// The words of the deal, then whole tiles as far as they go.
#let band(words, picture) = if words.body != none {
  let z = bled(words, inner: area, outer: clear, by: gap)
  // Beside the picture, it meets it and has its height.
  if picture.w < W - 1pt {
    let x = if picture.x > 1pt { 0pt } else { picture.w }
    z = z + (x: x, w: W - picture.w) + if picture.h < clear.h - 1pt { (y: picture.y, h: picture.h) }
  }
  let (width, height) = measure(words.body)
  panel(z, fill: lit.fill)
  if z.h > height + 20 * u {
    let side = z.w / calc.round(z.w / (16 * u))
    let tiled = calc.floor((words.y + words.h - z.y - height - 2 * u) / side) * side
    tiles(zone(z.x, z.y, z.w, tiled))
    put(words + shrunk(words, 0pt, top: calc.max(0pt, z.y + tiled - words.y)), left)
  } else {
    let tiled = calc.floor((z.x + z.w - words.x - width - gap) / z.h) * z.h
    tiles(zone(z.x + z.w - tiled, z.y, tiled, z.h))
    put(words + (y: words.y + calc.min(u, (z.y + z.h / 2 - words.y - words.h / 2))), left)
  }
}

#let picture(z) = if scenic {
  show-product(stand(shrunk(z, calc.min(z.w, z.h) * 0.09)), mount: mount)
} else if product == none {
  tiles(z)
} else if cutout {
  let (shown, plate) = on-plate(shrunk(z, 2.6 * u))
  panel(z, fill: tint.fill)
  panel(plate, radius: W, fill: paper.fill)
  show-product(shown)
} else if product.backdrop != none {
  panel(z, fill: rgb(product.backdrop))
  show-product(spot(z))
} else {
  let shown = spot(z, x: 1, y: 0)
  tiles(zone(z.x, z.y, z.w - shown.w, z.h))
  tiles(zone(z.x, z.y + shown.h, z.w, z.h - shown.h))
  show-product(shown)
}

#show: sheet
#context {
  let parts = plan(area, head, deal, usual: ("middle", "left"), reach: clear, ornament: true, spread: true)
  let z = parts.picture
  backdrop(ground.fill, window: z)
  tiles(zone(0pt, 0pt, W, roof))
  tiles(zone(0pt, H - sill, W, sill))
  band(parts.deal, z)
  put(parts.head, left)
  picture(z)
}
