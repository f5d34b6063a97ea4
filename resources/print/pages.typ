// Sets a worksheet, a key or a hand-in on A4 pages, with margins wide enough for Letter too.
// All that it prints comes as data from app/homework/printing/pages.py. It must never evaluate that data,
// import a package or open a file, because lessons and answers come from other people.

#let paper = json(bytes(sys.inputs.paper))

#let grey = luma(68)
#let above-plots = 4pt
#let smallest-plots = 0.8 // plots shrink to this share of their size, if a step then fits the page
#let smallest-to-save-a-page = 0.62 // or to this share, if the whole then takes fewer pages
#let well-filled = 0.7 // rather than end a page emptier than this, a step may be split

#set document(title: paper.document_title, author: paper.author, description: paper.variant)
#if paper.attachment != none {
  let (name, data) = paper.attachment
  pdf.attach(name, bytes(data), relationship: "data", mime-type: "application/json")
}
#set text(font: paper.fonts, size: 10pt, top-edge: 0.8em, bottom-edge: -0.2em)
#set par(leading: 0.4em, spacing: 0.8em)
#set block(spacing: 0.8em)
#show heading: set text(size: 12pt)
#show heading: set block(above: 0pt, below: 0.6em)
// A word that is longer than a line may break anywhere.
#show regex("[!-~\p{Latin}\p{Greek}\p{Cyrillic}\p{Hebrew}\p{Arabic}]{36,}"): word => {
  word.text.clusters().join(sym.zws)
}

// A formula is an outline. Its TeX lies over it unseen, to be selected with the words around it.
#let formula(span) = context {
  let (width, height, descent, margin) = span.box.map(length => length * 1em)
  let tex = text(fill: black.transparentize(100%), dir: ltr, span.text)
  let fitting = width.to-absolute() / calc.max(width.to-absolute(), measure(tex).width)
  let outline = image(bytes(span.svg), width: width + 2 * margin, height: height + 2 * margin)
  box(width: width, height: height, baseline: descent, {
    place(top + left, dx: -margin, dy: -margin, outline)
    place(bottom + left, box(width: 2 * width, text(size: fitting * 1em, tex)))
  })
}

#let spans(words) = for span in words.spans {
  set text(weight: "bold") if span.style == "bold"
  set text(style: "italic") if span.style == "italic"
  if "svg" in span { formula(span) } else { span.text }
}

#let directed(words, body) = {
  set text(dir: if words.right_to_left { rtl } else { ltr })
  body
}

#let paragraph(words) = directed(words, block(width: 100%, par(spans(words))))

#let blank(width) = box(width: width, height: 1.8em, stroke: (bottom: 0.5pt))

#let verdict(right) = if right == true {
  text(fill: rgb("#00694b"), weight: "bold", "✓ right")
} else if right == false {
  text(fill: rgb("#a63c00"), weight: "bold", "✗ wrong")
}

// The label has a column of its own, so that the words can run in either direction.
#let entry(each) = if each.label == "" { paragraph(each.words) } else {
  grid(
    columns: 3,
    column-gutter: 0.6em,
    strong(each.label + ":"), directed(each.words, par(spans(each.words))), verdict(each.right),
  )
}

#let choices(step) = directed(step.question, pad(x: 6pt, grid(
  columns: 3,
  column-gutter: 0.5em,
  row-gutter: 0.6em,
  ..step
    .choices
    .map(choice => (
      if choice.ticked { "☒" } else { "☐" },
      choice.letter + ".",
      directed(choice.words, par(spans(choice.words))),
    ))
    .flatten(),
)))

#let remark(words) = text(size: 8.5pt, fill: grey, paragraph(words))

#let words-of(step) = {
  directed(step.title, block(width: 100%, below: 0.6em, heading(spans(step.title))))
  if step.question.spans != () { paragraph(step.question) }
  if step.choices != () { choices(step) }
  for each in step.blanks {
    block[#strong(each.label + ":") #blank(130pt) #each.after]
  }
  for _ in range(step.lines) {
    block(width: 100%, height: 14pt, stroke: (bottom: 0.5pt + luma(128)))
  }
  for each in step.entries { entry(each) }
  if step.formula.spans != () { align(center, text(size: 12pt, block(spans(step.formula)))) }
  for each in step.remarks { remark(each) }
}

#let dotted(..parts) = parts.pos().filter(part => part != "").join(" · ")

#let head = {
  grid(
    columns: (1fr, auto),
    strong(upper(paper.kind)), dotted(paper.variant, paper.date),
  )
  text(size: 17pt, weight: "bold", block(spacing: 8pt, paragraph(paper.title)))
  if paper.asks_for_name { block[*Name:* #blank(300pt)] }
  for each in paper.entries { entry(each) }
  for each in paper.remarks { remark(each) }
  line(length: 100%, stroke: 0.8pt)
}

#set page(
  paper: "a4",
  margin: (x: 54pt, top: 44pt, bottom: 78pt),
  footer-descent: 10pt,
  footer: context text(size: 8pt, fill: grey)[
    #dotted(paper.kind, box(directed(paper.short_title, spans(paper.short_title))), paper.variant)
    #h(1fr) Page #counter(page).display()
  ],
)

// The pages are filled with pieces. A piece has words, or else a row of plots that can shrink.
#let words-piece(body, gap) = {
  let whole = block(width: 100%, spacing: 0pt, inset: (top: gap), body)
  (words: whole, fixed: measure(whole, width: paper.width * 1pt).height, elastic: 0pt)
}
#let plots-piece(row) = (svg: row.svg, alt: row.titles, fixed: above-plots, elastic: row.height * 1pt)
#let total(pieces, part) = pieces.map(piece => piece.at(part)).sum(default: 0pt)

#let paginated(room, smallest, may-split) = {
  let height(pieces, share) = total(pieces, "fixed") + share * total(pieces, "elastic")
  let fits(pieces) = height(pieces, smallest) <= room
  let pages = ((words-piece(head, 0pt),),)
  for (index, step) in paper.steps.enumerate() {
    let words = words-piece(words-of(step), 14pt)
    let rows = step.rows.map(plots-piece)
    let start = (words, ..rows.slice(0, calc.min(1, rows.len())))
    let splits = height(pages.last(), 1) < well-filled * room and fits(pages.last() + (words,))
    if index > 0 and not fits(pages.last() + start) and not (may-split and splits) { pages.push(()) }
    pages.last().push(words)
    for row in rows {
      if not fits(pages.last() + (row,)) {
        pages.push((words-piece(strong[Step #(index + 1), continued], 0pt),))
      }
      pages.last().push(row)
    }
  }
  pages
}

#context {
  let room = page.height - page.margin.top - page.margin.bottom - 1pt
  let shares = (smallest-plots, (smallest-plots + smallest-to-save-a-page) / 2, smallest-to-save-a-page)
  // Of the layouts with the fewest pages, the first is taken: whole steps, and then large plots.
  let layouts = for may-split in (false, true) {
    shares.map(share => paginated(room, share, may-split))
  }
  for pieces in layouts.sorted(key: array.len).first() {
    pagebreak(weak: true)
    let for-plots = room - total(pieces, "fixed")
    for piece in pieces {
      if "words" in piece { piece.words } else {
        let height = piece.elastic * calc.min(1, for-plots / total(pieces, "elastic"))
        let plots = image(bytes(piece.svg), height: height, alt: piece.alt)
        block(width: 100%, spacing: 0pt, inset: (top: above-plots), align(center, plots))
      }
    }
  }
}
