#import "../lib/draw.typ": *
#let grid(x, y, rows, cols, size, chosen, name) = for row in range(rows) {
  cells((x, y + row * size.at(1)), size, range(cols).map(col => name(row * cols + col)),
    role: col => if chosen(row * cols + col) { active } else { plain })
}
#let enlarge(x0, top0, bottom0, x1, top1, bottom1) = {
  wire((x0, top0), (x1, top1), dashed: true)
  wire((x0, bottom0), (x1, bottom1), dashed: true)
}
#let title(x, name, size, home) = {
  note((x, 4))[*#name* \ #size]
  note((x, 63), home, colour: faint, size: 9pt)
}

#canvas(140, 68, {
  grid(4, 10, 4, 1, (23, 11.5), warp => warp == 1, warp => [warp #warp])
  grid(43, 20, 4, 8, (6.5, 6.5), lane => lane == 15, lane => lane)
  grid(110, 20, 8, 8, (3.25, 3.25), _ => true, _ => none)
  enlarge(27, 21.5, 33, 43, 20, 46)
  enlarge(95, 26.5, 33, 110, 20, 46)
  title(15.5, [Block tile], [128 × 64], [192 floats a step, \ from global memory])
  title(69, [Warp tile], [32 × 64], [96 floats a step, \ from shared memory])
  title(123, [Thread tile], [8 × 8], [16 floats a step, \ in registers])
})
