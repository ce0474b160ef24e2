// A team's cards, nine to a page, and then the rules. All text comes in as data, and is never read as markup.
#let data = json(bytes(sys.inputs.data))
#set document(title: data.title)
#set page(paper: data.paper, margin: 0pt)
#set text(font: "Libertinus Serif", size: 8pt, number-type: "lining", hyphenate: false)

#let (card-width, card-height, inset) = (2.5in, 3.5in, 7pt)
#let (green, navy, clay, cream) = (rgb("#1d4a36"), rgb("#1f3a5f"), rgb("#a3401c"), rgb("#f6f1e4"))
#let faces = (
  red: rgb("#c62828"), white: white, blue: rgb("#1e63c4"), green: rgb("#2e8b45"),
  black: black, yellow: rgb("#f2c230"), orange: rgb("#e67e22"), purple: rgb("#7b3fa0"),
)
#let mono(body, size: 7.4pt, ..rest) = text(font: "DejaVu Sans Mono", size: size, ..rest, body)
#let small(body, ..rest) = text(size: 6.4pt, tracking: 0.5pt, weight: "bold", ..rest, upper(body))

// The initial keeps the dice apart on a printer with no color.
#let die(name) = if name in faces {
  let ink = if name in ("white", "yellow") { black } else { white }
  box(
    width: 4.4pt, height: 4.4pt, outset: 1.5pt, radius: 1.5pt, fill: faces.at(name), stroke: 0.4pt,
    align(center + horizon, mono(size: 5.2pt, weight: "bold", fill: ink, upper(name.first()))),
  )
}

#let title-of(block, ink) = [#small(fill: ink, block.title) #h(3pt) #block.dice.map(die).join(h(4.4pt))]

#let ranges(block, ink, gap, crowded) = {
  let sides = block.headings.len()
  let named = block.rows.any(row => row.first() != "")
  let roll(own) = mono(if own == "" { text(fill: luma(170), "·") } else { own })
  if not named and sides == 1 and crowded and block.rows.len() <= 8 {
    // One list of results, across the card.
    table(
      columns: (1fr,) * block.rows.len(), stroke: none, inset: (x: 0pt, y: gap), align: center,
      fill: (x, y) => if y > 0 and calc.even(x) { cream },
      table.cell(colspan: block.rows.len(), align: left, inset: (x: 3pt, y: gap + 1.2pt), title-of(block, ink)),
      table.hline(stroke: 0.7pt + ink),
      ..block.rows.map(row => mono(size: 6.2pt, weight: "bold", row.at(1))),
      ..block.rows.map(row => mono(size: 5.9pt, row.at(2))),
    )
  } else if not named and sides == 1 {
    // One list of results, in two columns.
    let half = calc.ceil(block.rows.len() / 2)
    let rows = range(half).map(at => (at, at + half).map(own => block.rows.at(own, default: ("", "", none))))
    table(
      columns: (1fr, auto, 1fr, auto), stroke: none, inset: (x: 3pt, y: gap), align: (left, right) * 2,
      table.cell(colspan: 4, inset: (y: gap + 1.2pt, x: 3pt), title-of(block, ink)),
      table.hline(stroke: 0.7pt + ink), table.vline(x: 2, start: 1, stroke: 0.3pt + luma(170)),
      ..rows.flatten().chunks(3).map(row => (mono(weight: "bold", row.at(1)), mono(row.at(2)))).flatten(),
    )
  } else {
    let (group, shaded) = (-1, ())
    for row in block.rows {
      if row.first() != "" or not named { group += 1 }
      shaded.push(calc.even(group))
    }
    table(
      columns: (auto, 1fr) + (auto,) * sides, stroke: none, inset: (x: 3pt, y: gap),
      align: (left, left) + (center,) * sides, fill: (x, y) => if y > 0 and shaded.at(y - 1) { cream },
      table.cell(colspan: 2, inset: (y: gap + 1.2pt, x: 3pt), title-of(block, ink)),
      ..block.headings.map(own => table.cell(align: horizon, box(width: 36pt, small(fill: ink, own)))),
      table.hline(stroke: 0.7pt + ink),
      ..block.rows.map(row => if named {
        (mono(size: 6.6pt, fill: ink, weight: "bold", row.at(0)), mono(weight: "bold", row.at(1)), ..row.slice(2).map(roll))
      } else {
        (table.cell(colspan: 2, mono(weight: "bold", row.at(1))), ..row.slice(2).map(roll))
      }).flatten(),
    )
  }
}

#let cells(block, ink, gap) = {
  let width = block.rows.first().len()
  table(
    columns: (auto,) + (1fr,) * (width - 1), inset: (x: 1.5pt, y: if block.rows.len() < 7 { 2.2 * gap } else { gap }),
    align: center + horizon,
    stroke: (x, y) => if x > 0 and y > 0 { (left: 0.3pt + luma(190)) }, fill: (x, y) => if y > 0 and calc.odd(y) { cream },
    table.cell(colspan: width, align: left, title-of(block, ink)), table.hline(stroke: 0.7pt + ink),
    ..block.headings.map(own => mono(weight: "bold", fill: ink, own)),
    ..block.rows.map(row => (mono(weight: "bold", fill: ink, row.first()), ..row.slice(1).map(mono.with(size: if width < 8 { 7.4pt } else { 6.6pt })))).flatten(),
  )
}

#let laid-out(block, ink, gap, crowded: false) = {
  if block.ranges { ranges(block, ink, gap, crowded) } else { cells(block, ink, gap) }
}

// Shrinks a line until it fits.
#let within(width, body) = context {
  let by = calc.min(1, width / calc.max(measure(body).width, 1pt)) * 100%
  scale(by, reflow: true, box(width: measure(body).width, body))
}

#let card(own) = context {
  let (ink, width) = (if own.pitches { navy } else { green }, card-width - 2 * inset)
  let head = block(width: width, fill: ink, radius: 3pt, inset: (x: 5pt, top: 4.5pt, bottom: 4pt), {
    set text(fill: white)
    stack(
      spacing: 5pt,
      within(width - 10pt, text(size: 13.5pt, weight: "bold", own.name)),
      within(width - 10pt, small(own.about)),
    )
  })
  let figures = if own.season.len() > 0 {
    grid(
      columns: (1fr,) * own.season.len(), align: center, row-gutter: 2.4pt,
      ..own.season.map(pair => text(size: 5.6pt, tracking: 0.4pt, fill: luma(90), pair.first())),
      ..own.season.map(pair => text(size: 8.5pt, weight: "bold", fill: clay, pair.last())),
    )
  }
  let foot = block(width: width, stroke: (top: 0.7pt + ink), inset: (top: 3.5pt, x: 2pt), {
    set par(leading: 3.4pt)
    let rating(pair) = box[#small(fill: clay, pair.first())#h(2.5pt)#mono(size: 7pt, pair.last())]
    own.ratings.map(rating).join([#h(3.5pt) ])
    v(4pt, weak: true)
    align(center, within(width - 4pt, text(size: 6.2pt, style: "italic", fill: luma(80), data.title)))
  })
  let top-part = block(width: width, stack(spacing: 4pt, head, figures))
  let room = card-height - 2 * inset - measure(top-part).height - measure(foot).height - 6pt
  let crowded = own.blocks.len() > 2
  let body(gap, by) = block(width: width / by, stack(
    spacing: gap, ..own.blocks.map(own => laid-out(own, ink, gap, crowded: crowded)),
  ))
  // The rows are spaced as widely as there is room for, and only then is the type made smaller.
  let tries = range(9).map(at => (3.3pt - at * 0.25pt, 1)) + range(1, 20).map(at => (1.3pt, 1 - at * 0.04))
  let (gap, by) = tries.find(((gap, by)) => measure(body(gap, by)).height * by <= room or by < 0.3)
  box(width: card-width, height: card-height, inset: inset, {
    stack(spacing: 3pt, top-part, scale(by * 100%, reflow: true, origin: top + left, body(gap, by)))
    place(bottom, foot)
  })
}

#let cutting-marks = {
  let (pen, long) = (0.3pt + luma(60), 9pt)
  for column in range(4) {
    for row in range(4) {
      let (x, y) = (column * card-width, row * card-height)
      let (left, right) = (if column == 0 { 2 * long } else { 2.5pt }, if column == 3 { 2 * long } else { 2.5pt })
      let (up, down) = (if row == 0 { long } else { 2.5pt }, if row == 3 { long } else { 2.5pt })
      place(std.top + std.left, line(start: (x - left, y), end: (x + right, y), stroke: pen))
      place(std.top + std.left, line(start: (x, y - up), end: (x, y + down), stroke: pen))
    }
  }
}

#for nine in data.cards.chunks(9) {
  page(place(center + horizon, box(width: 3 * card-width, height: 3 * card-height, {
    set align(top + left)
    cutting-marks
    grid(columns: (card-width,) * 3, ..nine.map(card))
  })))
}

#if data.rules.len() + data.charts.len() > 0 {
  set page(margin: (x: 0.65in, y: 0.6in), columns: 2)
  set columns(gutter: 18pt)
  set text(size: 10.6pt)
  show "'": "’"
  set par(leading: 0.5em, spacing: 0.65em)
  place(top + center, scope: "parent", float: true, clearance: 10pt, block(
    width: 100%, fill: green, radius: 3pt, inset: 9pt,
    align(left, text(fill: white)[#text(size: 20pt, weight: "bold", data.game) #h(1fr) #text(size: 11pt)[Rules and charts]]),
  ))
  for passage in data.rules {
    show: block.with(above: 13pt, breakable: passage.chart.len() > 12)
    block(below: 5pt, sticky: true, text(size: 12.5pt, weight: "bold", fill: green, passage.title))
    for words in passage.text {
      par(words.split("*").enumerate().map(((at, part)) => if calc.odd(at) { strong(part) } else { part }).join())
    }
    if passage.chart.len() > 0 {
      let (first, ..rows) = passage.chart
      // A long column takes its share of the width. With none, the figures are spread evenly.
      let longest = range(first.len()).map(at => calc.max(..passage.chart.map(row => row.at(at).len())))
      let widths = longest.map(own => if own > 20 { calc.min(own, 60) * 1fr } else { auto })
      if widths.all(own => own == auto) and longest.sum() < 45 { widths = (auto,) + (1fr,) * (first.len() - 1) }
      set text(size: if longest.sum() > 45 and first.len() > 2 { 8pt } else { 9.8pt })
      block(above: 5pt, table(
        columns: widths, stroke: none, inset: (x: 3pt, y: 2.8pt),
        fill: (x, y) => if calc.odd(y) { cream },
        table.header(..first.map(own => small(fill: green, own))), table.hline(stroke: 0.7pt + green),
        ..rows.map(row => (strong(row.first()), ..row.slice(1))).flatten(),
      ))
    }
  }
  for chart in data.charts { block(above: 11pt, laid-out(chart, green, 2.4pt)) }
}
