// A grid without margins: the headline, the photo and the price are blocks, and tiles fill whatever is left.
#import "shared.typ": *
#let (paper, tint, pop, vivid, accent, deep) = colours
#let inset = 4.6 * u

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
  box(width: side + 1pt, height: side + 1pt, fill: ground, clip: true, motifs.at(calc.rem(index, motifs.len())))
}

#let tiles(x, y, width, height) = if calc.min(width, height) > 0.5pt {
  let short = calc.min(width, height)
  let side = short / calc.max(1, calc.round(short / (15 * u)))
  let (across, down) = (width, height).map(length => calc.ceil(length / side - 0.01))
  at(x, y, box(width: width, height: height, fill: vivid, clip: true, if side > 4 * u {
    for i in range(across) { for j in range(down) { at(i * side, j * side, tile(i + 3 * j, side)) } }
  }))
}

#let panel(x, y, width, height, fill, body) = at(x, y, box(width: width, height: height, fill: fill, inset: inset, body))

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

#let heading(x, y, width, height) = panel(x, y, width, height, deep, {
  let (width, height) = (width - 2 * inset, height - 2 * inset)
  let (above, below) = (masthead(width), small-print(width))
  let room = height - taken(2.8 * u, above, below)
  block(above)
  v(1fr)
  block(column(2.4 * u, fit("headline", width, room, 22 * u, gap: 0.15, weight: 900, fill: paper), below))
})

#let offer(width, height) = fit("offer", width, height, 4.4 * u, weight: 900, fill: deep)
#let price(width, height) = fit("price", width, height, 22 * u, weight: 900, fill: deep)

// A band: the price and the offer, then whole tiles as far as they go.
#let deal(x, y, width, height) = if has("price", "offer") {
  let (room, tall) = (width - 2 * inset, height - 1.5 * inset)
  let price = price(room * if has("offer") { 0.56 } else { 1 }, tall)
  let words = row(inset, price, offer(room - measure(price).width - inset, tall))
  let tiled = calc.floor((room - measure(words).width) / height) * height
  panel(x, y, width, height, pop, place(horizon, words))
  tiles(x + width - tiled, y, tiled, height)
}

#let stage(x, y, width, height) = at(x, y, if cutout {
  box(width: width, height: height, fill: tint, {
    place(center + horizon, circle(radius: calc.min(width, height) * 0.44, fill: paper))
    picture(width, height, inset: calc.min(width, height) * 0.07)
  })
} else { picture(width, height) })

#show: sheet.with(deep)
#context {
  let band = if has("price", "offer") { calc.min(18 * u, H * 0.17) } else { 0pt }
  let inner = W - 2 * inset
  let head = H * 0.17 + 2 * inset + taken(2.8 * u, masthead(inner), small-print(inner))
  if arrangement == "type" {
    let frieze = W / calc.round(W / (H * 0.22))
    tiles(0pt, 0pt, W, frieze)
    heading(0pt, frieze, W, H - frieze - band * 1.2)
    deal(0pt, H - band * 1.2, W, band * 1.2)
  } else if arrangement == "side" {
    let (w, h) = frame-size(W * if any-frame { 0.48 } else { 0.56 }, H)
    stage(0pt, 0pt, w, h)
    tiles(0pt, h, w, H - h)
    let band = if band == 0pt { band } else if H - h > band and H - h < 0.4 * H { H - h } else { band * 1.3 }
    heading(w, 0pt, W - w, H - band)
    deal(w, H - band, W - w, band)
  } else if arrangement == "corner" {
    let (w, h) = frame-size(W * 0.64, H - head)
    let beside = W - w
    let words = column(2.4 * u, price(beside - 1.6 * inset, 14 * u), offer(beside - 1.6 * inset, 18 * u))
    let tall = if words == none { 0pt } else { calc.max(taken(2 * inset, words), h - calc.floor(h / beside - 0.7) * beside) }
    heading(0pt, 0pt, W, H - h)
    tiles(0pt, H - h, beside, h - tall)
    panel(0pt, H - tall, beside, tall, pop, place(bottom, words))
    stage(beside, H - h, w, h)
  } else {
    let (w, h) = frame-size(W, H - head - band)
    let frieze = if H - head - band - h > 30 * u { W / 5 } else { 0pt }
    let y = H - band - h
    tiles(0pt, 0pt, W, frieze)
    heading(0pt, frieze, W, y - frieze)
    tiles(0pt, y, W - w, h)
    stage(W - w, y, w, h)
    deal(0pt, H - band, W, band)
  }
}
