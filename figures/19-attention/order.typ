#import "../lib/draw.typ": *
#let (x0, step, tall, sms) = (15, 13.5, 5, 4)
#let roles = (device, active, shared)
#let by-head = range(3).map(head => (4, 3, 2, 1).map(length => (head, length))).join()
// Each tile goes to the SM that is free soonest.
#let timeline(y, title, tiles) = {
  note((1, y), strong(title), side: left)
  let free = (0,) * sms
  for (head, length) in tiles {
    let sm = free.position(time => time == calc.min(..free))
    let at = (x0 + free.at(sm) * step, y + 4 + sm * (tall + 0.8))
    node(at, (length * step - 0.8, tall), text(8.5pt)[head #head], role: roles.at(head), radius: 0)
    free.at(sm) += length
  }
  for sm in range(sms) {
    note((x0 - 2, y + 4 + sm * (tall + 0.8) + tall / 2), [SM #sm], side: right, colour: faint, size: 8.5pt)
  }
  let end = x0 + calc.max(..free) * step
  wire((end, y + 2.5), (end, y + 4 + sms * (tall + 0.8)), colour: ink, dashed: true)
  note((end, y), [#calc.max(..free) steps], side: right, size: 9pt)
}

#canvas(142, 64, {
  timeline(3, [Head by head], by-head)
  timeline(35, [Sorted by length], by-head.sorted(key: ((_, length)) => -length))
})
