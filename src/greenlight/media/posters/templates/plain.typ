// A catalogue page: flat paper, the product as large as it goes, and quiet words that keep their places in a series.
#import "shared/plan.typ": *
#let display = face("bold")

// A line as its name and the price that ends it, if one does.
#let priced(line) = {
  let price = "[$¥￥£€] ?\d[\d.,]*|\d[\d.,]* ?(?:[$£€元]|zł|kr)|\d+[.,]\d\d"
  let found = line.match(regex("^(.*?[\s\p{Han}：|])((?:" + price + ")(?:起|/\w+)?)$"))
  if found == none { (line, "") } else { (found.captures.first().trim(regex("[\s|·]+"), at: end), found.captures.last()) }
}
#let items = typed("subline").map(priced)
#let listed = items.len() > 2 or items.len() == 2 and items.all(((_, price)) => price != "")

#let listing(width, height) = if listed {
  let drawn(size, leading, width) = box(width: width, text(size: size, fill: blank.ink, grid(
    columns: (if width == auto { auto } else { 1fr }, auto),
    align: (left + bottom, right + bottom),
    column-gutter: 1.5em,
    row-gutter: leading,
    ..items.map(((name, price)) => (plain(name), text(weight: 700, fill: blank.accent, plain(price)))).flatten(),
  )))
  // So small that no line wraps while it is measured.
  let tight = measure(drawn(1pt, 0.5em, auto))
  let size = calc.min(if bare { 4.2 } else { 3.4 } * u, width / tight.width * 0.99pt, height / tight.height * 1pt)
  if size < least-size("subline") { return fit("subline", width, height, 3 * u, gap: 0.45, fill: blank.ink) }
  let leading = calc.min(1.2 * size, 0.5 * size + (height - tight.height.pt() * size) / (items.len() - 1))
  marked("subline", drawn(size, leading, width), size: size)
}

#let headline-size = if bare { 9 } else if listed { 6.4 } else { 4.6 } * u
#let head(width, height) = column(
  1.6 * u,
  fit("headline", width, height, headline-size, gap: 0.25, ..display, fill: blank.accent),
  if not listed { small("subline", width, if bare { 3.4 } else { 2.5 } * u, fill: blank.ink) },
)
#let deal(width, side) = column(
  1.4 * u,
  side: side,
  small("offer", width, 2.6 * u, side: side, weight: 700, fill: blank.ink),
  date(width, blank.ink, side: side),
  fit("price", width, 14 * u, 7 * u, side: side, ..display, fill: blank.accent),
)

#let picture(z) = {
  backdrop(blank.fill, window: z)
  if scenic { show-product(stand(shrunk(z, calc.min(z.w, z.h) * 0.08)), mount: mount) } else { show-product(spot(z)) }
}

// The words in one column, with the picture, if there is one, at their side.
#let columned(side) = {
  let w = if bare { 0pt } else { area.w * (shares.picture + if listed { -0.08 } else { 0.06 }) }
  let width = if bare { area.w } else { area.w - w - gap }
  let (x, words-x) = if side == "left" { (area.x, area.x + area.w - width) } else { (area.x + area.w - w, area.x) }
  let above = signature(width, blank.ink)
  let below = column(2 * u, deal(width, left), note(width, blank.ink))
  let z = shrunk(zone(words-x, area.y, width, area.h), 0pt, top: taken(gap, above), bottom: taken(gap, below))
  let heading = within(head, width, z.h * if listed { 0.22 } else { 0.6 }, z.h)
  picture(zone(x, area.y, w, area.h))
  at(z.x, area.y, above)
  put(cell(z, column(1.5 * gap, heading, listing(width, z.h - taken(1.5 * gap, heading)))), left)
  at(z.x, area.y + area.h - tall(below), below)
}

// The words in bands above and below the picture.
#let banded(side) = {
  let signed = signature(area.w, blank.ink)
  let dealt = deal(area.w * 0.34, right)
  let heading = head(area.w * if dealt == none { 1 } else { 0.62 }, area.h * if listed { 0.15 } else { 0.25 })
  let title = ends(area.w, heading, dealt, side: bottom)
  // Room for a second line is kept, so that a longer name does not move the product.
  let kept = (headline: 20, price: 18, product: 7).at(emphasis, default: 11) * u
  let spare = if listed { 0pt } else { calc.max(0pt, kept + int(has("subline")) * 4 * u - tall(title)) }
  let noted = note(area.w, blank.ink)
  let rest = column(gap, listing(area.w, (area.h - taken(gap, signed, title, noted)) * 0.56), noted)
  let (above, below) = if side == "bottom" { ((title, rest), ()) } else if listed and side == none {
    ((title,), (rest,))
  } else { ((), (title, rest)) }
  let z = shrunk(area, 0pt, top: taken(gap, signed, ..above), bottom: taken(gap, ..below))
  z = if side == "bottom" { shrunk(z, 0pt, top: spare) } else { shrunk(z, 0pt, bottom: spare) }
  // A slim product rises past the logo.
  let raised = shrunk(z, 0pt, top: area.y - z.y)
  let passes = above == () and not scenic and spot(raised).x > area.x + measure(signed).width + u
  picture(if passes { raised } else { z })
  at(area.x, area.y, column(gap, signed, ..above))
  at(area.x, area.y + area.h - tall(column(gap, ..below)), column(gap, ..below))
}

#show: sheet
#context {
  let side = style.placement
  if bare or side in ("left", "right") or W > 2.2 * H or wide and side == none { columned(side) } else { banded(side) }
}
