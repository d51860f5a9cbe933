// A magazine page: the photo runs off the edge, with serif type, hairlines and empty paper around it.
#import "shared.typ": *
#let (paper, tint, accent, deep) = colours
#let gap = 3.4 * u
#let hairline = 0.12 * u + deep

#let two-tone(line, index, count) = text(fill: if index > 0 and index == count - 1 { accent } else { deep }, line)
#let brand(width) = fit("brand", width, 7 * u, 2.3 * u, weight: 700, tracking: 0.16em, fill: accent)
#let kicker(width) = if has("brand") { brand(width) } else { box(width: 7 * u, height: 0.5 * u, fill: accent) }
#let subline(width) = fit("subline", width, 10 * u, 2.6 * u, gap: 0.6, tracking: 0.02em, fill: deep)
#let price(width, height) = fit("price", width, height, 17 * u, ..serif, fill: accent)
#let terms(width) = column(
  1.5 * u,
  fit("offer", width, 9 * u, if has("price") { 3.6 } else { 5.6 } * u, gap: 0.4, ..serif, fill: deep),
  fit("date", width, 6 * u, 2.2 * u, gap: 0.4, tracking: 0.04em, fill: deep),
)
#let note(width) = fit("note", width, 9 * u, 1.6 * u, gap: 0.45, fill: deep)

#let heading(width, height) = {
  let (above, below) = (kicker(width), subline(width))
  let room = height - taken(2.6 * u, above, below)
  let size = if photo == none { 30 * u } else { 20 * u }
  column(2.6 * u, above, fit("headline", width, room, size, gap: 0.22, paint: two-tone, ..serif), below)
}

// The terms on the left and the price on the right. A price alone ends a hairline, as on a menu.
#let footing(width, height, rule: hairline) = {
  let price = price(width * if has("offer", "date") { 0.5 } else { 0.8 }, height)
  let rest = width - measure(price).width - gap
  let deal = if has("offer", "date") {
    let cells = grid(columns: (1fr, auto), align: bottom, terms(rest), price)
    box(width: width, stroke: (top: rule), inset: (top: if rule == none { 0pt } else { 2.8 * u }), cells)
  } else {
    row(gap, side: bottom, line(length: rest, stroke: hairline), price)
  }
  column(2.2 * u, if has("price", "offer", "date") { deal }, note(width))
}

#let stage(width, height) = if cutout {
  box(width: width, height: height, fill: tint, clip: true, {
    let arch = calc.min(width * 0.8, height * 0.9)
    let inset = calc.min(width, height) * 0.11
    let floor = (height - contain(width - 2 * inset, height - 2 * inset).last()) / 2 + height * 0.08
    place(bottom + center, rect(width: arch, height: height * 0.96, radius: (top: arch), fill: paper))
    place(bottom, rect(width: width, height: floor, fill: tint.mix((accent, 25%))))
    picture(width, height, inset: inset)
  })
} else { picture(width, height) }

// Chinese that can be read downwards, in columns from the right.
#let upright = poster.words.headline.filter(it => it.lines.len() <= 2 and it.merit > 0.75).at(-1, default: none)
#let can-stand = upright != none and upright.lines.all(line => line.contains(regex("^[\p{Han}，。、！？]{2,9}$")))
#let standing(width, height) = {
  let columns = upright.lines.map(str.clusters)
  let drop = columns.enumerate().map(((index, it)) => it.len() + index)
  let size = calc.min(width / (1.24 * columns.len() - 0.24), height / (1.08 * calc.max(..drop)), 16 * u)
  set text(..serif, size: size, top-edge: 0.88em, bottom-edge: -0.12em, features: ("vert",))
  let drawn = columns.enumerate().map(((index, it)) => {
    pad(top: index * 1.08 * size, two-tone(column(0.08 * size, ..it), index, columns.len()))
  })
  row(0.24 * size, side: top, ..drawn.rev())
}

// The heading takes the middle of whatever the footing leaves.
#let text-area(x, y, width, height, head, foot) = at(x, y, box(width: width, height: height, {
  v(1fr)
  block(head)
  v(1fr)
  block(foot)
}))

// A field of colour with ripples that spread from a point on it.
#let wall(width, height, x, y, radius, fill: tint) = place(box(width: width, height: height, fill: fill, clip: true, {
  for ring in range(int(radius / (1.5 * u))) {
    let r = radius - ring * 1.5 * u
    at(x - r, y - r, circle(radius: r, stroke: 0.16 * u + tint.mix(accent)))
  }
}))

#let width = W - 2 * margin

#let words-only() = {
  let foot = footing(width, 13 * u)
  let fixed = taken(0pt, foot) + margin + 3 * gap
  let head = heading(width, H * 0.8 - fixed)
  let sky = calc.clamp((H - fixed - height-of(head)) / H, 0.2, 0.46) * H
  wall(W, sky, W * 0.68, sky, sky * 0.82, fill: accent)
  text-area(margin, sky, width, H - sky - margin, head, foot)
}

#let side-by-side() = {
  let (w, h) = frame-size(W * if any-frame { 0.48 } else { 0.56 }, H)
  if h < H { place(right, rect(width: w * 0.62, height: H, fill: tint)) }
  at(W - w, (H - h) / 2, stage(w, h))
  let (width, height) = (W - w - 2 * margin, H - 2 * margin)
  let foot = footing(width, 10 * u)
  text-area(margin, margin, width, height, heading(width, calc.min(height * 0.7, height - taken(gap, foot))), foot)
}

#let with-spine() = {
  let foot = column(gap, column(1.8 * u, brand(width), subline(width)), footing(width, 14 * u))
  let room = H - taken(gap + margin, foot)
  let (w, h) = frame-size(W * if upright.lines.len() > 1 { 0.66 } else { 0.72 }, room)
  let spare = room - h
  if spare > 16 * u { place(right, rect(width: w * 0.62, height: room, fill: tint)) }
  at(W - w, if spare > 16 * u { spare / 2 } else { calc.min(spare, margin) }, stage(w, h))
  at(margin, margin, box(width: W - w - margin - gap, align(center, standing(W - w - margin - gap - u, room - margin))))
  place(bottom + left, dx: margin, dy: -margin, foot)
}

#let price-beside() = {
  let foot = note(width)
  let (w, h) = frame-size(W * 0.66, H * 0.69 - taken(gap, foot, subline(width)))
  let beside = W - w - margin - gap
  let rule = if has("offer", "date") { line(length: beside, stroke: hairline) }
  let deal = column(2.4 * u, price(beside, calc.min(16 * u, h * 0.26)), rule, terms(beside))
  let sky = h - gap - height-of(deal)
  wall(W, h, W - w, sky * 0.48, if sky > 26 * u and not cutout { calc.min(beside + gap, sky * 0.38) } else { 0pt })
  at(W - w, 0pt, stage(w, h))
  at(margin, sky, deal)
  let height = H - h - if foot == none { 0pt } else { margin * 0.8 }
  text-area(margin, h, width, height, heading(width, height - taken(0pt, foot) - 9 * u), foot)
}

#let stacked() = {
  let foot = footing(width, calc.min(12 * u, H * 0.085))
  let fixed = if foot == none { 12 * u } else { taken(margin, foot) + 9 * u }
  let least = taken(2.6 * u, kicker(width), subline(width)) + H * 0.14
  let natural = if any-frame { H * 0.2 } else { H - fixed - contain(W, H).last() }
  let head = heading(width, calc.max(least, calc.min(natural, H * 0.34)))
  let room = H - fixed - height-of(head)
  let (w, h) = frame-size(W, room)
  // No sliver beside the photo: it takes the whole width, or lines up with the words.
  if w < W { (w, h) = if W / aspect - h < 3 * u { contain(W, H) } else { contain(W - margin, room) } }
  if room - h < 10 * u {
    wall(W, h, W - w, h / 2, if W - w > 12 * u { calc.min((W - w) * 0.74, h * 0.4) } else { 0pt })
    at(W - w, 0pt, stage(w, h))
    text-area(margin, h, width, H - h - if foot == none { 0pt } else { margin }, head, foot)
  } else {
    // With height to spare, the photo is a band between the heading and the footing.
    let foot = footing(width, 14 * u, rule: none)
    let above = calc.min(H - h - taken(1.6 * margin, foot), height-of(head) + (room - h) * 0.6 + 12 * u)
    place(rect(width: W, height: above, fill: tint))
    text-area(margin, u, width, above, head, none)
    at(0pt, above, stage(w, h))
    text-area(margin, above + h, width, H - above - h, foot, none)
  }
}

#show: sheet.with(paper)
#context if arrangement == "type" {
  words-only()
} else if arrangement == "side" {
  side-by-side()
} else if can-stand and arrangement == "corner" {
  with-spine()
} else if arrangement == "corner" and has("price") {
  price-beside()
} else {
  stacked()
}
