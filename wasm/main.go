//go:build js

// Command wasm is the sandbox in a browser: package ui on a screen, with the browser as its host.
package main

import (
	"runtime"
	"runtime/debug"

	"kafkasandbox/ui"
	"kafkasandbox/wasm/host"
	"kafkasandbox/wasm/screen"
)

// ballastBytes are allocated and never touched. Go collects garbage whenever the heap has doubled, which for a
// small world would be every few renders.
const ballastBytes = 16 << 20

// memoryGoal makes Go collect garbage sooner than that once a full world nears WebAssembly's 4 GB.
const memoryGoal = 1536 << 20

func main() {
	debug.SetMemoryLimit(memoryGoal)
	ballast := make([]byte, ballastBytes)
	defer runtime.KeepAlive(ballast)

	var page screen.Screen
	page.Run(ui.NewApp(host.New(&page)))
}
