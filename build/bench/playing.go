package main

import (
	"fmt"

	"kafkasandbox/build/browser"
)

// busyStage is 10,000 records a second through 32 of everything.
var busyStage = "cluster\n" + topic(32) + consumers(32) + "wait group readers state is Stable\n" +
	each(32, "producer start p%[1]d --topic events\nproducer send p%[1]d --rate 313 --key 'user-{n}' --size 100\n")

// playing is what a user notices while the page plays.
type playing struct {
	// Gaps are the milliseconds between frames.
	Gaps []float64
	// Pace is simulated time over real time.
	Pace float64
	// Clicks are the milliseconds from a click until its result has been painted.
	Clicks []float64
}

// clickAndPaint is JavaScript for a function that times a click. A task that is queued in a frame runs after its paint.
const clickAndPaint = `async (button) => {
  const start = performance.now();
  button.click();
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() - start;
}`

func play(t browser.T, script string) playing {
	page := openPage(t)
	defer page.Close()
	page.Run(script)
	return browser.Eval[playing](page, `(async () => {
  const frame = () => new Promise(requestAnimationFrame), rest = (millis) => new Promise((on) => setTimeout(on, millis));
  const clock = () => document.querySelector("[data-testid=clock]").textContent.split(":").reduce((sum, part) => sum * 60 + +part, 0);
  await rest(1000);
  const gaps = [], clicks = [], start = await frame(), began = clock();
  let last = start;
  for (let now; last - start < 8000; last = now) gaps.push((now = await frame()) - last);
  const pace = (clock() - began) * 1000 / (last - start);
  for (let n = 0; n < 10; n++) {
    await rest(137);
    clicks.push(await (`+clickAndPaint+`)(document.querySelector("[data-testid='time.pause']")));
  }
  return {gaps, pace, clicks};
})()`)
}

func (b bench) busy() {
	const name = "95% of frames, 32 of everything, 10,000/s"
	if !b.wants(name) {
		return
	}
	var paces, clicks []float64
	row(name, b.median(func() float64 {
		played := play(b.t, busyStage)
		paces, clicks = append(paces, played.Pace), append(clicks, played.Clicks...)
		return percentile(played.Gaps, 95)
	}), "20 ms", "", "")
	row("  the clock against real time", fmt.Sprintf("%.0f%%", 100*percentile(paces, 50)), "100%", "", "")
	row("  click to painted response", fmt.Sprintf("%.0f ms", percentile(clicks, 50)), "50 ms", "", "")
}

// hour shows whether memory levels off while a stream runs with retention on.
func (b bench) hour() {
	const name = "Memory, streaming 1,000/s with retention"
	if !b.wants(name) {
		return
	}
	page := openPage(b.t)
	defer page.Close()
	page.Run("cluster\n" + topic(3) + consumers(2) + `kafka-configs --topic events --alter --add-config retention.ms=60000,segment.ms=30000
producer start app --topic events --config linger.ms=100
producer send app --rate 1000 --key 'user-{n%1000}' --size 100
`)
	row(name, "", "flat", "", "")
	for minutes := 30; minutes <= 180; minutes += 30 {
		page.Run("sleep 30m")
		row(fmt.Sprintf("  after %d simulated minutes", minutes), "", "", "", fmt.Sprintf("%.0f MB", wasmMegabytes(page)))
	}
}
