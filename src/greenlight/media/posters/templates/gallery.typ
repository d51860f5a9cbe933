// A magazine page: the photo runs off the edge, with serif type, hairlines and empty paper around it.
#import "shared.typ": *
#let (paper, tint, accent, deep) = colours
#let gap = 3.4 * u
#let hairline = 0.12 * u + deep

#let two-tone(line, index, count) = text(fill: if index > 0 and index == count - 1 { accent } else { deep }, line)
#let brand(width) = fit("brand", width, 7 * u, 2.4 * u, weight: 700, tracking: 0.16em, fill: accent)
#let subline(width) = fit("subline", width, 13 * u, 2.7 * u, gap: 0.6, tracking: 0.02em, fill: deep)
#let price(width, height) = fit("price", width, height, 17 * u, ..serif, fill: accent)
#let terms(width) = column(
  1.5 * u,
  fit("offer", width, 11 * u, 3.6 * u, gap: 0.4, ..serif, fill: deep),
  fit("date", width, 6 * u, 2.2 * u, gap: 0.4, tracking: 0.04em, fill: deep),
)
#let note(width) = fit("note", width, 9 * u, 1.6 * u, gap: 0.45, fill: deep)

#let heading(width, height, size: 14 * u) = {
  let (above, below) = (brand(width), subline(width))
  let room = height - taken(2.6 * u, above, below)
  column(2.6 * u, above, fit("headline", width, room, size, gap: 0.22, paint: two-tone, ..serif), below)
}

// Under a hairline: the terms on the left, the price on the right.
#let footing(width, height) = {
  let price = price(width * if has("offer", "date") { 0.5 } else { 0.8 }, height)
  let line = if has("price", "offer", "date") {
    let cells = (terms(width - measure(price).width - gap), price)
    box(width: width, stroke: (top: hairline), inset: (top: 2.8 * u), grid(columns: (1fr, auto), align: bottom, ..cells))
  }
  column(2.2 * u, line, note(width))
}

#let stage(width, height) = if cutout {
  box(width: width, height: height, fill: tint, clip: true, {
    let arch = calc.min(width * 0.78, height * 0.8)
    place(bottom + center, rect(width: arch, height: height * 0.9, radius: (top: arch), fill: paper.mix(tint)))
    place(bottom, rect(width: width, height: height * 0.16, fill: accent))
    picture(width, height, inset: calc.min(width, height) * 0.09)
  })
} else { picture(width, height) }

// Chinese that can be read downwards, in columns from the right.
#let upright = poster.words.headline.filter(it => it.lines.len() <= 2 and it.merit > 0.8).at(-1, default: none)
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

// One part at the top of an area and one at the bottom; alone, a part takes the middle.
#let page-of(x, y, width, height, head, foot) = at(x, y, box(width: width, height: height, {
  v(1fr)
  block(head)
  v(1fr)
  block(foot)
}))

#show: sheet.with(paper)
#context {
  let width = W - 2 * margin
  if arrangement == "type" {
    let radius = calc.min(W, H) * 0.42
    at(W - 1.45 * radius, -0.5 * radius, circle(radius: radius, fill: tint))
    at(W - 1.75 * radius, -0.35 * radius, circle(radius: radius * 0.7, stroke: 0.12 * u + accent))
    let foot = footing(width, 15 * u)
    let height = H - 2 * margin
    page-of(margin, margin, width, height, heading(width, (height - taken(gap, foot)) * 0.8, size: 21 * u), foot)
  } else if arrangement == "side" {
    let (w, h) = frame-size(W * if any-frame { 0.5 } else { 0.57 }, H)
    if h < H { place(right, rect(width: w * 0.62, height: H, fill: tint)) }
    at(W - w, (H - h) / 2, stage(w, h))
    let (width, height) = (W - w - 2 * margin, H - 2 * margin)
    let foot = footing(width, 10 * u)
    page-of(margin, margin, width, height, heading(width, height - taken(2 * gap, foot)), foot)
  } else if can-stand and contain(W, H).last() > 0.64 * H {
    let foot = column(gap, subline(width), footing(width, 11 * u))
    let (w, h) = frame-size(W * 0.68, H - taken(gap + margin, foot))
    let (spine, height) = (W - w - margin - gap, H - margin - taken(gap + margin, foot))
    let y = calc.max(0pt, (height + margin - h) / 2)
    if y > 0pt { place(right, rect(width: w * 0.62, height: height + margin, fill: tint)) }
    at(W - w, y, stage(w, h))
    let mark = brand(spine)
    at(margin, margin, box(width: spine, align(center, standing(spine - u, height - taken(gap, mark)))))
    at(margin, margin + height - height-of(mark), mark)
    place(bottom + left, dx: margin, dy: -margin, foot)
  } else if arrangement == "corner" and has("price") {
    let foot = note(width)
    let (w, h) = frame-size(W * 0.64, H * 0.66 - taken(gap, foot, subline(width)) / 2)
    let beside = W - w - margin - gap
    place(rect(width: W, height: h, fill: tint))
    at(W - w, 0pt, stage(w, h))
    let deal = column(2.4 * u, price(beside, 14 * u), if has("offer", "date") { line(length: beside, stroke: hairline) }, terms(beside))
    at(margin, h - gap - height-of(deal), deal)
    let height = H - h - margin
    page-of(margin, h + margin * 0.4, width, height - margin * 0.4, heading(width, height - gap - taken(gap, foot) - 2 * u), foot)
  } else {
    let foot = footing(width, calc.min(11 * u, H * 0.09))
    let words = taken(gap, foot) + taken(2.6 * u, brand(width), subline(width)) + H * 0.16 + 2 * margin
    let (w, h) = frame-size(W, calc.min(H - words, H * 0.68))
    if w < W { place(rect(width: W, height: h * 0.72, fill: tint)) }
    at(W - w, 0pt, stage(w, h))
    let height = H - h - if foot == none { 0pt } else { margin }
    page-of(margin, h, width, height, heading(width, height - taken(0pt, foot) - 8.4 * u), foot)
  }
}
