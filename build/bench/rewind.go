package main

import "kafkasandbox/build/browser"

// rewindRuns each bring 100,000 records through a group: in full batches, and one record a request.
var rewindRuns = map[bool]string{
	true:  "producer send app --count 100000 --rate 10000 --key 'user-{n%1000}' --size 100\n",
	false: "producer send app --count 100000 --rate 100 --key 'user-{n%1000}' --size 100\n",
}

// slowestRewind drags the time bar to 20 places, out of order, and gives the longest that one took to be drawn.
func slowestRewind(t browser.T, batched bool) (millis float64) {
	page := openPage(t)
	defer page.Close()
	page.Run("cluster\n" + topic(12) + consumers(4) + "producer start app --topic events\nwait group readers state is Stable\n")
	page.Run(rewindRuns[batched] + "wait group readers processed is 100000 --timeout 1h\n")
	return browser.Eval[float64](page, `(async () => {
  const slider = () => document.getElementById("time.slider"), frame = () => new Promise(requestAnimationFrame);
  const clock = () => document.querySelector("[data-testid=clock]").textContent, readings = new Set();
  let slowest = 0;
  for (let n = 1; n <= 20; n++) {
    await frame();
    const start = performance.now();
    slider().value = slider().max * (n * 0.618 % 1);
    slider().dispatchEvent(new Event("input", {bubbles: true}));
    while (document.querySelector("[data-testid=waiting]")) await frame();
    slowest = Math.max(slowest, performance.now() - start);
    readings.add(clock());
  }
  if (readings.size < 20) throw new Error("the clock did not follow");
  return slowest;
})()`)
}
