#import "../lib/draw.typ": *
#let (top-edge, tall) = (14, 4.2)
#let heading(x, title, how) = {
  note((x, 3), strong(title))
  note((x, 8), how, colour: faint, size: 9pt)
}

#canvas(142, 60, {
  heading(19, [Short rows], [a few lanes each])
  for row in range(8) {
    for col in range(8) {
      let lane = 4 * row + calc.rem(col, 4)
      node((2 + col * 4.3, top-edge + row * tall), (4.3, tall), text(7pt)[#lane], role: if row == 1 { active } else { device }, radius: 0)
    }
  }
  note((19, 54), [one warp does eight rows, \ and merges by shuffles], size: 9pt)

  heading(63, [Longer rows], [a block each])
  for row in range(4) {
    node((44, top-edge + 2 * row * tall), (38, 2 * tall), text(8.5pt)[block #row], role: if row == 1 { active } else { device }, radius: 0)
  }
  note((63, 54), [a block's warps merge \ through shared memory], size: 9pt)

  heading(115, [A few very long rows], [several blocks each])
  let pairs = top-edge + 17
  for slice in range(4) {
    let x = 89 + 13 * slice
    node((x, top-edge), (13, 2 * tall), text(8.5pt)[block #slice], role: active, radius: 0)
    arrow((x + 6.5, top-edge + 2 * tall), (x + 6.5, pairs - 3))
    node((x + 0.5, pairs - 3), (12, 5.5), text(7.5pt)[max, sum], role: device)
    arrow((x + 6.5, pairs + 2.5), (109 + 4 * slice, pairs + 10.5))
  }
  node((98, pairs + 10.5), (34, 6), text(8.5pt)[the row's max and sum], role: device)
  note((115, 54), [the blocks merge \ through global memory], size: 9pt)
})
