// A grid without margins: the headline, the photo and the price are blocks, and tiles fill whatever is left.
#import "shared.typ": *
#let (paper, tint, pop, vivid, on_vivid: on-vivid, deep) = colours
#let bright = if on-vivid == deep { vivid } else { pop }
#let inset = 4.6 * u

#let area(x, y, width, height, ..style, body) = {
  let (x0, y0, x1, y1) = (x, y, x + width, y + height).map(length => calc.round(length.pt()) * 1pt)
  at(x0, y0, box(width: x1 - x0, height: y1 - y0, ..style, body))
}

#let tile(index, side) = {
  let pairs = ((vivid, tint), (tint, deep), (pop, vivid), (deep, vivid), (tint, vivid), (vivid, pop), (deep, tint))
  let (ground, fill) = pairs.at(calc.rem(index, pairs.len()))
  let disc(x, y, radius) = at((x - radius) * side, (y - radius) * side, circle(radius: radius * side, fill: fill))
  let motifs = (
    disc(0, 1, 1),
    disc(0.5, 0.5, 0.34),
    disc(0.5, 0.5, 0.5) + at(0pt, 0pt, rect(width: side, height: side / 2, fill: ground)) + disc(0.5, 0, 0.5),
    disc(1, 1, 1),
    place(polygon(fill: fill, (0pt, 0pt), (side, side), (0pt, side))),
  )
  box(width: side, height: side, fill: ground, clip: true, motifs.at(calc.rem(index, motifs.len())))
}

#let tiles(x, y, width, height, side: none) = if calc.min(width, height) > 0.5pt {
  let short = calc.min(width, height)
  let side = if side == none { short / calc.max(1, calc.round(short / (15 * u))) } else { side }
  side = calc.ceil(side.pt()) * 1pt // Whole pixels, or seams would show.
  let (across, down) = (width, height).map(length => calc.ceil(length / side - 0.01))
  area(x, y, width, height, fill: vivid, clip: true, if side > 4 * u {
    for i in range(across) { for j in range(down) { at(i * side, j * side, tile(i + 3 * j, side)) } }
  })
}

#let masthead(width) = if has("brand", "date") {
  let share = if has("brand") and has("date") { 0.48 } else { 1 }
  box(width: width, grid(
    columns: (1fr, auto),
    fit("brand", width * share, 6 * u, 2.6 * u, weight: 900, tracking: 0.08em, fill: pop),
    fit("date", width * share, 6 * u, 2.4 * u, side: right, weight: 700, fill: paper),
  ))
}
#let small-print(width) = column(
  1.6 * u,
  fit("subline", width, 10 * u, 2.9 * u, gap: 0.45, fill: paper),
  fit("note", width, 9 * u, 1.6 * u, gap: 0.4, fill: tint),
)

// Where the words leave much of the block empty, tiles take the top of it.
#let heading(x, y, width, height) = {
  let inner = width - 2 * inset
  let (above, below) = (masthead(inner), small-print(inner))
  let room = height - 2 * inset - taken(2.8 * u, above, below)
  let headline = fit("headline", inner, room, 30 * u, gap: 0.15, weight: 900, fill: paper)
  let spare = room - height-of(headline)
  let side = width / calc.round(width / calc.clamp(spare / u, 11, 17) / u)
  let frieze = calc.max(0, calc.floor(spare / side)) * side
  area(x, y + frieze, width, height - frieze, inset: inset, {
    block(above)
    v(1fr)
    block(column(2.4 * u, headline, below))
    v(if above == none { 1fr } else { 0.3fr })
  })
  tiles(x, y, width, frieze, side: side)
}

#let offer(width, height) = {
  fit("offer", width, height, if has("price") { 4.4 } else { 8 } * u, weight: 900, fill: deep)
}
#let price(width, height) = fit("price", width, height, 22 * u, weight: 900, fill: deep)

// A band: the price and the offer, then whole tiles as far as they go.
#let deal(x, y, width, height) = if has("price", "offer") {
  let (room, tall) = (width - 2 * inset, height - 1.5 * inset)
  let price = price(room * if has("offer") { 0.56 } else { 1 }, tall)
  let words = row(inset, price, offer(room - measure(price).width - inset, tall))
  let tiled = calc.floor((room - measure(words).width) / height) * height
  area(x, y, width, height, fill: bright, inset: (x: inset), align(horizon, words))
  tiles(x + width - tiled, y, tiled, height)
}

#let stage(x, y, width, height) = area(x, y, width, height, if cutout {
  box(width: width, height: height, fill: tint, {
    place(center + horizon, circle(radius: calc.min(width, height) * 0.44, fill: paper))
    picture(width, height, inset: calc.min(width, height) * 0.08)
  })
} else { picture(width, height) })

#show: sheet.with(deep)
#context {
  let band = if has("price", "offer") { calc.min(18 * u, H * 0.17) } else { 0pt }
  let inner = W - 2 * inset
  let head = H * 0.18 + 2 * inset + taken(2.8 * u, masthead(inner), small-print(inner))
  if arrangement == "type" {
    let side = W / calc.round(W / (18 * u))
    let frieze = if band == 0pt or H > W { side } else { 0pt }
    let band = if band == 0pt { band } else { side }
    heading(0pt, 0pt, W, H - frieze - band)
    deal(0pt, H - frieze - band, W, band)
    tiles(0pt, H - frieze, W, frieze)
  } else if arrangement == "side" {
    let (w, h) = frame-size(W * if any-frame { 0.48 } else { 0.56 }, H)
    stage(0pt, 0pt, w, h)
    tiles(0pt, h, w, H - h)
    let band = if band > 0pt and H - h > band and H - h < 0.36 * H { H - h } else { band * 1.3 }
    heading(w, 0pt, W - w, H - band)
    deal(w, H - band, W - w, band)
  } else if arrangement == "corner" {
    let (w, h) = frame-size(W * 0.64, H - head)
    let (beside, room) = (W - w, W - w - 1.7 * inset)
    let words = column(2.4 * u, price(room, calc.min(18 * u, h * 0.3)), offer(room, calc.min(18 * u, h * 0.36)))
    let side = beside / calc.round(beside / (15 * u))
    let tiled = if words == none { h } else { calc.max(0, calc.floor((h - taken(2 * inset, words)) / side)) * side }
    heading(0pt, 0pt, W, H - h)
    tiles(0pt, H - h, beside, tiled, side: side)
    area(0pt, H - h + tiled, beside, h - tiled, fill: bright, inset: (left: inset), align(horizon, words))
    stage(beside, H - h, w, h)
  } else {
    let (w, h) = frame-size(W, H - head - band)
    // The headline gives a little height rather than leave a sliver beside the photo.
    if w < W and W / aspect - h < 0.05 * H { (w, h) = contain(W, H) }
    let y = H - band - h
    heading(0pt, 0pt, W, y)
    tiles(0pt, y, W - w, h)
    stage(W - w, y, w, h)
    deal(0pt, H - band, W, band)
  }
}
