// Shares an area between the picture, the heading and the deal, by the page's shape, the placement and the emphasis.
// A composition gives `head(width, height)` and `deal(width, height)`, where the height is that of the headline or
// the price alone, and gets back a zone for each part. Those of the words hold their `body`.
#import "words.typ": *

#let gap = 3.6 * u
// A deal in less than this is a column beside the picture.
#let narrow(width) = width < 48 * u

#let emphasis = if style.emphasis == none { "usual" } else { style.emphasis }
// Of the height, for the headline and the price; of the width, for a picture beside words.
#let shares = (
  usual: (head: 0.22, deal: 0.105, picture: 0.5),
  headline: (head: 0.36, deal: 0.075, picture: 0.4),
  price: (head: 0.15, deal: 0.19, picture: 0.44),
  product: (head: 0.13, deal: 0.07, picture: 0.59),
).at(emphasis)

#let bare = product == none and not scenic
#let cell(z, body, lean: horizon) = z + (body: body, lean: lean)
#let put(cell, side) = panel(cell, align(side + cell.lean, cell.body))
#let tall(body) = if body == none { 0pt } else { height-of(body) }

// A heading with the headline at `height`, or less if the whole must fit in `room`.
#let within(head, width, height, room) = {
  let over = tall(head(width, height)) - room
  if over <= 0pt { return head(width, height) }
  // With no height the headline drops out, which measures the other words.
  head(width, room - tall(head(width, 0pt)) - 3 * u)
}

// Words alone in a zone: together in its middle, or `spread` with the deal at its foot.
#let words-in(z, head, deal, scale, spread) = {
  let deal = deal(z.w, calc.min(shares.deal * z.h * scale, z.h * 0.28))
  let below = taken(1.3 * gap, deal)
  let head = within(head, z.w, shares.head * z.h * scale * 1.3, z.h - below)
  let low = if spread or deal == none { 0pt } else { (z.h - below - tall(head)) / 2 }
  (
    head: cell(zone(z.x, z.y, z.w, z.h - below - low), head, lean: if low > 0pt { bottom } else { horizon }),
    deal: cell(zone(z.x, z.y + z.h - tall(deal) - low, z.w, tall(deal) + low), deal, lean: top),
  )
}

#let side-by-side(z, reach, head, deal, side, spread) = {
  let w = reach.w * shares.picture * if product == none { 0.8 } else if rigid { 1.08 } else { 0.92 } * calc.sqrt(hush)
  if rigid { w = calc.min(w, reach.h * aspect) }
  let x = if side == "left" { reach.x } else { reach.x + reach.w - w }
  let (from, to) = if side == "left" { (x + w + 1.5 * gap, z.x + z.w) } else { (z.x, x - 1.5 * gap) }
  (picture: zone(x, reach.y, w, reach.h), ..words-in(zone(from, z.y, to - from, z.h), head, deal, 1.5, spread))
}

// The heading runs across, and the picture and the deal share a row below it or, `raised`, above it.
#let cornered(z, reach, head, deal, side, raised, scale) = {
  let (start, end) = if raised { (reach.y, z.y + z.h) } else { (z.y, reach.y + reach.h) }
  let w = reach.w * calc.min(shares.picture + 0.1, 0.65 * calc.sqrt(hush))
  let across = if side == "left" { z.x + z.w - reach.x } else { reach.x + reach.w - z.x }
  let room = z.h - calc.max(z.h * 0.42, taken(gap, deal(across - w - gap, shares.deal * z.h * 1.3)))
  let height = shares.head * z.h * scale * if bare { 1.4 } else { 1 }
  let heading = within(head, z.w, height, room)
  let h = end - start - tall(heading) - gap
  if rigid {
    w = calc.min(w, h * aspect)
    heading = within(head, z.w, height + (h - w / aspect) * 0.7, room)
    h = end - start - tall(heading) - gap
  }
  let x = if side == "left" { reach.x } else { reach.x + reach.w - w }
  let (from, to) = if side == "left" { (x + w + gap, z.x + z.w) } else { (z.x, x - gap) }
  let deal = deal(to - from, calc.min(shares.deal * z.h * 1.3, h * 0.3))
  let outside = if raised { z.y - reach.y } else { reach.y + reach.h - z.y - z.h }
  if rigid { h = calc.min(h, calc.max(w / aspect, tall(deal) + outside + gap)) }
  let y = if raised { start } else { end - h }
  (
    picture: zone(x, y, w, h),
    head: cell(zone(z.x, if raised { y + h + gap } else { start }, z.w, end - start - h - gap), heading),
    deal: cell(zone(from, if raised { z.y } else { y }, to - from, h - outside), deal),
  )
}

#let stacked(z, reach, head, deal, order, scale) = {
  let deal = deal(z.w, shares.deal * z.h * hush * if bare { 1.25 } else { 1 })
  let order = order.filter(part => part != "deal" or deal != none)
  let start = if order.first() == "picture" { reach.y } else { z.y }
  let end = if order.last() == "picture" { reach.y + reach.h } else { z.y + z.h }
  let room = end - start - taken(gap, deal) - gap
  let height = shares.head * z.h * scale * hush * if bare { 1.6 } else { 1 }
  // Height that a wide photo cannot use goes to the headline, and then around the words.
  let most = if rigid { reach.w / aspect } else { room }
  height += calc.max(0pt, room - tall(head(z.w, height)) - most) * 0.7
  // The headline gives a little height rather than leave a sliver between the photo and the edge.
  let (full, rest) = (height, 0pt).map(it => tall(head(z.w, it)))
  let snug = rigid and reach.w > z.w and style.emphasis == none and most - (room - full) < (full - rest) * 0.15
  let head = within(head, z.w, height, room - if snug { most } else { z.h * if bare { 0.16 } else { 0.3 } })
  let picture = calc.min(most, room - tall(head))
  let spare = room - tall(head) - picture
  let lower = if deal == none { 0pt } else { spare * 0.35 }
  let heights = (picture: picture, head: tall(head) + spare - lower, deal: tall(deal) + lower)
  let (y, zones) = (start, (deal: zone(z.x, end, z.w, 0pt)))
  for part in order {
    let across = if part == "picture" { reach } else { z }
    zones.insert(part, zone(across.x, y, across.w, heights.at(part)))
    y += heights.at(part) + gap
  }
  (picture: zones.picture, head: cell(zones.head, head), deal: cell(zones.deal, deal))
}

// `usual` is the placement on an upright page and on a wide one, "middle" being between the heading and the deal.
// `reach` is where the picture may go, and `scale` is for the headline's share. With `ornament`, the picture has a zone
// even without a product or scene. A `calm` composition does not put its deal in a corner unless asked.
#let plan(
  z, head, deal, usual: ("middle", "right"), reach: auto, scale: 1, ornament: false, spread: false, calm: false,
) = {
  if bare and not ornament { return (picture: none, ..words-in(z, head, deal, 1.7, spread)) }
  let given = (z, if reach == auto { z } else { reach }, head, deal)
  let place = if style.placement == none { usual.at(int(wide)) } else { style.placement }
  if W > 2.2 * H { place = (top: "left", bottom: "right").at(place, default: place) }
  let side = if usual.last() == "left" { "left" } else { "right" }
  if place in ("left", "right") {
    return if wide { side-by-side(..given, place, spread) } else { cornered(..given, place, false, scale) }
  }
  if wide { return cornered(..given, side, place == "top", scale) }
  let order = ("head", "deal")
  order.insert((top: 0, middle: 1, bottom: 2).at(place), "picture")
  let upright = stacked(..given, order, scale)
  if style.placement != none or product == none { return upright }
  // Left to itself, the product goes beside the words where that shows it much larger.
  let turned = if calm and H < 1.1 * W { side-by-side(..given, side, spread) } else if (
    not calm and has("price", "offer")
  ) { cornered(..given, "right", false, scale) } else { upright }
  if spot(turned.picture).w > 1.22 * spot(upright.picture).w { turned } else { upright }
}
