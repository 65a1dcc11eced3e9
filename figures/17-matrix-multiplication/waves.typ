#import "../lib/draw.typ": *
#let (left-edge, whole, height, sms) = (38, 48, 4, 4)
#let timeline(y, title, blocks, length, name, after: none) = {
  let waves = calc.ceil(blocks / sms)
  note((0, y + 2 * height), title, side: left)
  for sm in range(sms) { note((left-edge - 2, y + (sm + 0.5) * height), [SM #sm], side: right, colour: faint, size: 8pt) }
  for block in range(waves * sms) {
    let at = (left-edge + calc.quo(block, sms) * length, y + calc.rem(block, sms) * height)
    cells(at, (length, height), (if block < blocks { name(block) },), role: if block < blocks { active } else { idle })
  }
  if after != none { node((left-edge + waves * length + 1, y), (8, sms * height), text(9pt, after), role: shared, radius: 0) }
}

#canvas(140, 65, {
  timeline(1, [*5 large tiles*], 5, whole, block => [tile #block])
  timeline(21, [*10 tiles of* \ *half the size*], 10, 0.57 * whole, block => [tile #block])
  timeline(41, [*5 large tiles,* \ *split in four*], 20, 0.27 * whole, block => [#calc.quo(block, 4)#"abcd".at(calc.rem(block, 4))], after: [add])
  arrow((left-edge, 62), (left-edge + 90, 62))
  note((left-edge + 92, 62), [time], side: left, colour: faint)
})
