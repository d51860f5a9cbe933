// The page, its colours and the places of its pictures. One point is one pixel.

#let poster = json(bytes(sys.inputs.poster))
#let style = poster.style
#let (W, H, u) = (poster.sheet.width * 1pt, poster.sheet.height * 1pt, poster.sheet.unit * 1pt)
#let margin = 5.8 * u
#let wide = W > 1.15 * H

// Zones

#let zone(x, y, w, h) = (x: x, y: y, w: calc.max(w, 0pt), h: calc.max(h, 0pt))
#let shrunk(z, by, top: 0pt, bottom: 0pt) = zone(z.x + by, z.y + by + top, z.w - 2 * by, z.h - 2 * by - top - bottom)
#let middle(z) = (z.x + z.w / 2, z.y + z.h / 2)
#let whole = zone(0pt, 0pt, W, H)
#let (roof, sill) = poster.sheet.chrome.map(side => side * 1pt)
// What no app's controls cover, and within that, where words may go.
#let clear = shrunk(whole, 0pt, top: roof, bottom: sill)
#let area = if roof == 0pt { shrunk(whole, margin) } else {
  zone(margin, roof + 2 * u, W - 2 * margin, clear.h - 4 * u)
}

// A zone's sides that reach those of `inner` go on to those of `outer`. The others move out by `by`.
#let bled(z, inner: area, outer: whole, by: 0pt) = {
  let (x, y) = ("x", "y").map(at => if z.at(at) < inner.at(at) + 1pt { outer.at(at) } else { z.at(at) - by })
  let (right, bottom) = (("x", "w"), ("y", "h")).map(((at, side)) => {
    let end(it) = it.at(at) + it.at(side)
    if end(z) > end(inner) - 1pt { end(outer) } else { end(z) + by }
  })
  zone(x, y, right - x, bottom - y)
}

#let pixels(z) = (z.x, z.y, z.x + z.w, z.y + z.h).map(length => int(calc.round(length.pt())))
#let at(x, y, body) = place(top + left, dx: x, dy: y, body)
// On whole pixels, or seams would show.
#let panel(z, ..args) = {
  let (x0, y0, x1, y1) = pixels(z).map(it => it * 1pt)
  at(x0, y0, box(width: x1 - x0, height: y1 - y0, ..args))
}
#let disc(x, y, radius, ..args) = at(x - radius, y - radius, circle(radius: radius, ..args))

// Colours. A ground is a `fill`, with an `ink` and an `accent` that can be read on it.

#let painted(it) = if type(it) == str { rgb(it) } else { it.pairs().map(((role, c)) => (role, painted(c))).to-dict() }
#let (main, pop, paper, tint, deep, bright, night, blank, ray, trim) = painted(poster.colours)
#let own-colours = if style.colours == none { 0 } else { style.colours.len() }
#let scenic = poster.scene != none
#let or-scene(ground) = if scenic { painted(poster.scene) } else { ground }

// A short rule in the user's colours, so that each of them shows in any composition. One that is lost on the ground
// would make the rule look out of place, so it is left out.
#let own-fills = if own-colours == 0 { () } else { style.colours.map(rgb) }
#let swatch(width, height, ground) = {
  let apart(fill) = calc.norm(..fill.components().zip(ground.fill.components()).map(((a, b)) => (a - b) / 1%)) > 6
  let fills = if own-fills.any(apart) { own-fills.filter(apart) } else { (ground.accent,) }
  box(stack(dir: ltr, ..fills.map(fill => rect(width: width / fills.len(), height: height, fill: fill))))
}
// On a picture any of them might be lost, so there they run along the foot of the page.
#let hem = for (index, fill) in own-fills.enumerate().rev() {
  let height = (1 + 0.4 * index) * u
  panel(zone(0pt, H - height, W, height), fill: fill)
}

// Marks tell the program where things are. It checks them, and lays the pictures there.

#let mark(what, z, size: 0pt) = [#metadata((what: what, box: pixels(z), size: size.pt()))<mark>]
#let marked(what, body, size: 0pt) = {
  let (width, height) = measure(body)
  box(place(center + horizon, context {
    let (x, y) = here().position()
    mark(what, zone(x - width / 2, y - height / 2, width, height), size: size)
  }) + body)
}
// With "" for the field, the longest text is blamed. `broad` says that its lines are too long, rather than too many.
#let illegible(field, broad: false) = [#metadata((field, broad))<illegible>]

// A family with Chinese. Where that lacks a letter, its Latin sister sets all the letters, so that no word is mixed.
#let family(name) = if poster.latin { ((name: name, covers: "latin-in-cjk"), name + " SC", name) } else {
  (name + " SC",)
}

#let sheet(body) = {
  let laid(side) = for (file, box) in poster.pictures.at(side, default: ()) {
    let (x0, y0, x1, y1) = box.map(it => it * 1pt)
    at(x0, y0, image(file, width: x1 - x0, height: y1 - y0, fit: "stretch"))
  }
  // On paper a pixel is less than a point.
  let zoom = 72 / poster.dpi * 100%
  let zoomed(it) = at(0pt, 0pt, scale(zoom, origin: top + left, block(width: W, height: H, it)))
  set page(width: W * zoom, height: H * zoom, margin: 0pt, fill: none)
  set page(background: zoomed(laid("under")), foreground: zoomed(laid("over")))
  set text(font: (..poster.font, ..family("Noto Sans")), overhang: false)
  set block(spacing: 0pt)
  zoomed(body)
}

// Fills the page, but for the window in which a scene shows.
#let backdrop(fill, window: whole) = if scenic {
  let (x0, y0, x1, y1) = pixels(window).map(it => it * 1pt)
  for z in (zone(0pt, 0pt, W, y0), zone(0pt, y1, W, H - y1), zone(0pt, 0pt, x0, H), zone(x1, 0pt, W - x1, H)) {
    panel(z, fill: fill)
  }
  mark("scene", window)
} else { panel(whole, fill: fill) }

// A wide logo is lower than a square one, so that they weigh the same.
#let logo(width) = if poster.logo != none {
  let aspect = poster.logo.first() / poster.logo.last()
  let w = calc.min(7.6 * u * calc.pow(aspect, 0.6), 9 * u * aspect, width)
  marked("logo", box(width: calc.max(w, 2pt), height: calc.max(w / aspect, 2pt)))
}

#let product = poster.product
#let aspect = if product != none { product.size.first() / product.size.last() } else { 1 }
#let cutout = product != none and product.cutout
// A photo with a background of its own needs a zone of its shape.
#let rigid = product != none and not cutout

// The largest place for the whole product in a zone. `x` and `y` say how far along the spare room it sits.
#let spot(z, x: 0.5, y: 0.5) = {
  let w = calc.max(1pt, calc.min(z.w, z.h * aspect))
  zone(z.x + (z.w - w) * x, z.y + (z.h - w / aspect) * y, w, w / aspect)
}
#let show-product(z, mount: 0pt) = if product != none {
  if calc.max(z.w, z.h) < 16 * u { illegible("") }
  mark("product", z, size: mount)
}
// A cut-out stands on the floor of the zone, and a photo hangs in a white mount.
#let mount = 0.9 * u
#let stand(z) = if cutout { spot(shrunk(z, 0pt, bottom: 1.5 * u), y: 1) } else { spot(shrunk(z, mount)) }
// A cut-out in the middle of a zone, and a round plate that is drawn out as far as it takes to hold it.
#let on-plate(z) = {
  let shown = spot(shrunk(z, calc.min(z.w, z.h) * 0.08))
  let round = calc.min(z.w, z.h, calc.max(shown.w, shown.h) * 1.25)
  let (w, h) = (calc.min(calc.max(shown.w * 1.25, round), z.w), calc.min(calc.max(shown.h * 1.15, round), z.h))
  (shown, zone(z.x + (z.w - w) / 2, z.y + (z.h - h) / 2, w, h))
}
